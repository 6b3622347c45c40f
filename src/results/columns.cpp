#include <algorithm>
#include <cmath>

#include "base/run.hpp"
#include "diagnose/score_table.hpp"
#include "io/words.hpp"
#include "io/write.hpp"
#include "results/layout.hpp"
#include "truemap/results.hpp"

namespace truemap {
namespace {

/// The values of each of `names`, which are none where the map lacks that column.
std::vector<std::span<const double>> values_of(const CheckedMap& map,
                                               std::span<const std::string> names) {
  std::vector<std::span<const double>> values(names.size());
  for (const PointColumn& column : map.columns) {
    values[static_cast<std::size_t>(std::ranges::find(names, column.name) - names.begin())] =
        column.values;
  }
  return values;
}

/// The columns that any map of a series has.
struct PointsLayout {
  explicit PointsLayout(const Series& series) {
    for (const CheckedMap& map : series.maps) {
      dimensions = std::max(dimensions, map.coordinates.cols);
      any_estimated = any_estimated || map.diagnosis.estimated;
      for (const Column& column : other_columns(map)) {
        if (std::ranges::count(other_names, column.name) == 0)
          other_names.emplace_back(column.name);
      }
    }
  }

  std::size_t dimensions = 2;
  bool any_estimated = false;
  std::vector<std::string> other_names;
};

void write_points(io::TableWriter& table, const CheckedMap& map, const PointsLayout& layout,
                  const Annotations& annotations, Run& run) {
  require_rows(annotations, map.coordinates.rows);
  const auto write = [&](std::span<const double> values, std::size_t at) {
    table.number(at < values.size() ? values[at] : std::nan(""));
  };
  const std::vector<Column> scores = score_columns(map);
  const auto others = values_of(map, layout.other_names);
  for (std::size_t row = 0; row < map.coordinates.rows; ++row) {
    run.poll();
    table.text(map.name).text(annotations.id_of(row));
    for (std::size_t axis = 0; axis < layout.dimensions; ++axis)
      write(map.coordinates.row(row), axis);
    for (const Column& column : scores) write(column.values, row);
    if (layout.any_estimated) table.text(map.diagnosis.estimated ? "true" : "false");
    for (const auto values : others) write(values, row);
    table.end_row();
  }
}

/// As the score is written, or with more digits where both ends would read the same.
std::vector<std::string> interval_text(const ScoreInfo& info, double low, double high) {
  std::vector<std::string> ends{info.text(low), info.text(high)};
  if (low == high || ends[0] != ends[1]) return ends;
  if (!ends[0].ends_with('%')) return ends_text(low, high, 4);
  ends = ends_text(100 * low, 100 * high, 2 + static_cast<int>(high >= 0.1));
  return {ends[0] + '%', ends[1] + '%'};
}

Column fitting(Column column, const CheckedMap& map) {
  if (column.values.size() == map.coordinates.rows) return column;
  io::fail(R"(the column "{}" has {} rows, but the map "{}" has {})", column.name,
           column.values.size(), map.name, map.coordinates.rows);
}

}  // namespace

std::vector<Score> scores_of(const Diagnosis& diagnosis) {
  std::vector<Score> scores;
  for (const ScoreInfo& info : kScores) {
    const double value = diagnosis.*info.value;
    Score& score = scores.emplace_back(
        Score{info.name, info.title,
              fmt::format(fmt::runtime(info.meaning), fmt::arg("k", diagnosis.k),
                          fmt::arg("sigma", number_text(diagnosis.sigma))),
              value, info.text(value),
              info.by == ScoredBy::Pairs ? diagnosis.sampled_pairs > 0 : diagnosis.estimated});
    const auto ends = diagnosis.intervals.find(std::string(info.name));
    if (ends == diagnosis.intervals.end()) continue;
    score.interval = interval_text(info, ends->second.low, ends->second.high);
  }
  return scores;
}

std::vector<Column> score_columns(const CheckedMap& map) {
  std::vector<Column> columns;
  for (const ColumnInfo& info : kColumns) {
    if (info.values == nullptr) continue;
    columns.push_back(
        fitting({info.name, info.unit, info.meaning, map.diagnosis.points.*info.values}, map));
  }
  return columns;
}

std::vector<Column> other_columns(const CheckedMap& map) {
  std::vector<Column> columns;
  for (const PointColumn& column : map.columns) {
    ColumnInfo info{};
    for (const ColumnInfo& known : kColumns) {
      if (known.name == column.name) info = known;
    }
    columns.push_back(
        fitting({column.name, info.unit, info.meaning, column.values, column.groups}, map));
  }
  return columns;
}

std::vector<std::string> value_names(const DataOptions& options) {
  if (options.pca || options.metric == Metric::Precomputed) return {};
  std::vector<std::string> names = options.column_names;
  for (std::string& name : names) name += options.standardize ? " (standardised)" : "";
  return names;
}

std::string points_table(const Series& series, const Annotations& annotations,
                         std::string_view path, const RunOptions& run) {
  const PointsLayout layout(series);
  io::TableWriter table(path);
  table.text("map").text("id");
  for (const std::string& name : io::coordinate_names(layout.dimensions)) table.text(name);
  for (const Column& column : score_columns({})) table.text(column.name);
  if (layout.any_estimated) table.text("estimated");
  for (const std::string& name : layout.other_names) table.text(name);
  table.end_row();

  Run work(run);
  for (const CheckedMap& map : series.maps) write_points(table, map, layout, annotations, work);
  return table.take();
}

}  // namespace truemap
