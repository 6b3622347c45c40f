#include "results.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "io/write.hpp"
#include "results/evidence.hpp"
#include "truemap/colors.hpp"

namespace truemap::r {
namespace {

constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

template <class Whole>
std::vector<int> as_integers(const std::vector<Whole>& numbers) {
  return {numbers.begin(), numbers.end()};
}

sexp listed_evidence(const Finding& finding) {
  List evidence;
  for (const auto& entry : evidence_of(finding)) {
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (std::is_arithmetic_v<Value>) {
            evidence.with(entry.first, static_cast<double>(value));
          } else if constexpr (std::is_same_v<Value, std::string>) {
            evidence.with(entry.first, value);
          } else {
            evidence.with(entry.first, as_integers(value));
          }
        },
        entry.second);
  }
  return evidence.done();
}

sexp listed_findings(const Findings& findings, const GivenRows& given) {
  std::vector<sexp> all;
  for (const Finding& finding : findings.list()) {
    std::vector<Index> ends;
    for (const auto& join : finding.joins) ends.insert(ends.end(), join.begin(), join.end());
    all.push_back(List()
                      .with("kind", name_of(finding.kind))
                      .with("fault", is_fault(finding.kind))
                      .with("text", finding.text)
                      .with("subjects", finding.subjects)
                      .with("rows", given.positions(finding.rows))
                      .with("evidence", listed_evidence(finding))
                      .with("joins", given.positions(ends))
                      .with("marked", given.positions(finding.marked))
                      .done());
  }
  return to_r(all);
}

void add_findings_of(const Findings& findings, const GivenRows& given, List& result) {
  List tables;
  for (auto& [name, table] : tables_of(findings)) {
    const auto rows = std::ranges::find(table, "row", &TableColumn::name);
    if (rows != table.end()) {
      auto& cells = std::get<std::vector<std::int64_t>>(rows->cells);
      const std::vector<Index> own(cells.begin(), cells.end());
      std::ranges::copy(given.positions(own), cells.begin());
    }
    tables.with(name, columns_of(table));
  }
  const Clustering& clustering = findings.clustering;
  result.with("findings", listed_findings(findings, given))
      .with("tables", tables.done())
      .with("island_of", given.padded(clustering.island_of, -1))
      .with("cluster_of", given.padded(clustering.cluster_of, -1))
      .with("clusters", clustering.clusters)
      .with("grouped_by", findings.groupings.front().column);
}

void add_scores(const Diagnosis& found, List& result) {
  List values;
  List texts;
  for (const Score& score : scores_of(found)) {
    values.with(score.name, score.value);
    texts.with(score.name, (score.estimated ? "~" : "") + score.text);
  }
  values.with("k", found.k)
      .with("sigma", found.sigma)
      .with("estimated", found.estimated)
      .with("sampled_points", static_cast<int>(found.sampled_points))
      .with("sampled_pairs", static_cast<double>(found.sampled_pairs));
  List intervals;
  for (const auto& [name, ends] : found.intervals)
    intervals.with(name, std::vector{ends.low, ends.high});
  result.with("scores", values.with("intervals", intervals.done()).done())
      .with("score_texts", texts.done())
      .with("fault_range", fitted_fault_range(std::array{&found}));
}

sexp points_of(const CheckedMap& map, const GivenRows& given) {
  List points;
  for (const auto& columns : {score_columns(map), other_columns(map)}) {
    for (const Column& column : columns)
      points.with(column.name, given.padded(column.values, kAbsent));
  }
  return points.done();
}

}  // namespace

GivenRows::GivenRows(const io::DataSet& set) : count_(set.rows() + set.dropped_rows.size()) {
  for (std::size_t row = 0; row < count_; ++row) {
    if (!std::ranges::binary_search(set.dropped_rows, row)) kept_.push_back(row);
  }
}

std::vector<int> GivenRows::positions(std::span<const Index> rows) const {
  std::vector<int> from_one;
  from_one.reserve(rows.size());
  for (const Index row : rows) from_one.push_back(static_cast<int>(kept_[row]) + 1);
  return from_one;
}

Matrix GivenRows::padded(const Matrix& map) const {
  Matrix all(count_, map.cols);
  std::ranges::fill(all.values, kAbsent);
  for (std::size_t row = 0; row < kept_.size(); ++row)
    std::ranges::copy(map.row(row), all.row(kept_[row]).begin());
  return all;
}

sexp columns_of(const ResultTable& table) {
  List columns;
  for (const TableColumn& column : table) {
    std::visit(
        [&]<class Cell>(const std::vector<Cell>& cells) {
          if constexpr (std::is_same_v<Cell, std::int64_t>) {
            columns.with(column.name, as_integers(cells));
          } else {
            columns.with(column.name, cells);
          }
        },
        column.cells);
  }
  return columns.done();
}

sexp map_of(const Matrix& coordinates, const io::DataSet& set) {
  return List()
      .with("coordinates", GivenRows(set).padded(coordinates))
      .with("axes", io::coordinate_names(coordinates.cols))
      .with("id_column", set.id_column)
      .done();
}

sexp result_of(const CheckedMap& map, const io::DataSet& set) {
  const GivenRows given(set);
  const Series series{{map}};
  const Verdict verdict = map_verdict(map);
  List labels;
  for (const LabelColumn& label : set.annotations.labels)
    labels.with(label.name, given.padded(label.values, std::string()));
  std::vector<std::string> categories = set.annotations.categories;
  for (const std::size_t place : grouping_columns(set.annotations))
    categories.push_back(set.annotations.labels[place].name);
  List result;
  result.with("map", map_of(map.coordinates, set))
      .with("points", points_of(map, given))
      .with("labels", labels.done())
      .with("categories", categories)
      .with("read", set.summary)
      .with("headline", verdict.headline)
      .with("verdict", verdict.text())
      .with("summary", summary_text(series, set.annotations))
      .with("details", summary_text(series, set.annotations, true));
  add_scores(map.diagnosis, result);
  if (map.findings) add_findings_of(*map.findings, given, result);
  return result.done();
}

}  // namespace truemap::r
