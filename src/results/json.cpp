#include "results/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "results/evidence.hpp"
#include "results/layout.hpp"
#include "truemap/mend.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

using Json = nlohmann::ordered_json;

Json ids_of(std::span<const Index> rows, const Annotations& annotations) {
  Json ids = Json::array();
  for (const Index row : rows) ids.push_back(annotations.id_of(row));
  return ids;
}

/// A number that is unknown is left out, so that a program never meets a null.
void drop_unknown(Json& object) {
  Json known = Json::object();
  for (const auto& [key, value] : object.items()) {
    if (!value.is_number_float() || std::isfinite(value.get<double>())) known[key] = value;
  }
  object = std::move(known);
}

/// An object for each of the first `most` rows.
Json rows_of(const ResultTable& table, std::size_t most = ~std::size_t{0}) {
  Json rows = Json::array();
  for (const TableColumn& column : table) {
    std::visit(
        [&]<class Cell>(const std::vector<Cell>& cells) {
          for (std::size_t row = 0; row < std::min(most, cells.size()); ++row)
            rows[row][column.name] = Cell(cells[row]);
        },
        column.cells);
  }
  for (Json& row : rows) drop_unknown(row);
  return rows;
}

Json describe(const Finding& finding) {
  Json evidence = Json::object();
  for (const auto& [name, value] : evidence_of(finding))
    evidence[name] = std::visit([](const auto& held) { return Json(held); }, value);
  return {{"kind", name_of(finding.kind)}, {"fault", is_fault(finding.kind)},
          {"text", finding.text},          {"subjects", finding.subjects},
          {"size", finding.rows.size()},   {"evidence", evidence}};
}

Json describe(const Findings& findings, const Annotations& annotations) {
  // Labels that do not follow the data make every row doubtful.
  constexpr std::size_t kMostDoubts = 1000;
  Json all{{"findings", Json::array()},
           {"clusters", findings.clustering.clusters},
           {"grouped_by", findings.groupings[0].column}};
  if (const auto& share = findings.groupings[0].order_kept) all["group_order_kept"] = *share;
  for (const Finding& finding : findings.list()) all["findings"].push_back(describe(finding));
  for (const auto& [name, table] : tables_of(findings)) {
    all[name] = name == "label_doubts" ? rows_of(table, kMostDoubts) : rows_of(table);
  }
  for (Json& doubt : all["label_doubts"])
    doubt["id"] = annotations.id_of(doubt["row"].get<std::size_t>());
  return all;
}

Json describe(const CheckedMap& map, const Annotations& annotations) {
  const Diagnosis& found = map.diagnosis;
  require_rows(annotations, found.points.continuity.size());
  Json all{{"name", map.name}};
  for (const Score& score : scores_of(found)) all[std::string(score.name)] = score.value;
  all.update(
      {{"estimated", found.estimated},
       {"intervals", Json::object()},
       {"sampled_pairs", found.sampled_pairs},
       {"sampled_points", found.sampled_points},
       {"dimensions", map.coordinates.cols},
       {"summary", map.summary},
       {"verdict", map_verdict(map).text()},
       {"worst_points", ids_of(worst_points(found.points, kWorstPointsListed), annotations)}});
  for (const auto& [name, interval] : found.intervals) {
    all["intervals"][name] = Json::array({interval.low, interval.high});
  }
  if (!map.method.empty()) all["method"] = map.method;
  if (map.tradeoff) all["tradeoff"] = *map.tradeoff;
  if (map.findings) all.update(describe(*map.findings, annotations));
  return all;
}

std::string printed(const Json& all) {
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string json_text(const CheckedMap& map, const Annotations& annotations) {
  return printed(describe(map, annotations));
}

std::string json_text(const Data& data, const Series& series, const io::DataSet& input) {
  Json all{{"n", data.size()},
           {"k", series.maps[0].diagnosis.k},
           {"sigma", series.maps[0].diagnosis.sigma},
           {"maps", Json::array()},
           {"notes", notes_of(data, series)},
           {"read", input.summary},
           {"dropped", input.dropped_ids}};
  for (const CheckedMap& map : series.maps) {
    all["maps"].push_back(describe(map, input.annotations));
    if (const CheckedMap* source = series.source_of(map)) {
      all["moved_far"] =
          ids_of(moves_between(source->coordinates, map.coordinates).far_rows, input.annotations);
    }
  }
  if (series.suggested) {
    const CheckedMap& best = series.maps[*series.suggested];
    all["suggested"] = {{"index", *series.suggested},
                        {"name", best.name},
                        {"tradeoff", *best.tradeoff},
                        {"rule", std::string(kSuggestionRule)}};
  }
  if (series.failures) {
    all["failed"] = Json::object();
    for (const auto& [method, reason] : *series.failures) all["failed"][method] = reason;
  }
  return printed(all);
}

std::string json_text(const ResultTable& table) { return printed(rows_of(table)); }

std::string json_text(const Finding& finding) { return printed(describe(finding)); }

std::string json_text(const Placed& placed) {
  const Placement& found = placed.placement;
  const Annotations& annotations = placed.input.annotations;
  Json map{
      {"name", placed.model.method},        {"trustworthiness", placed.trustworthiness()},
      {"continuity", placed.continuity()},  {"estimated", false},
      {"intervals", Json::object()},        {"dimensions", found.coordinates.cols},
      {"summary", found.summary},           {"worst_points", ids_of(placed.worst(), annotations)},
      {"unfamiliar_points", Json::array()}, {"method", placed.model.method}};
  for (std::size_t row = 0; row < found.unfamiliar.size(); ++row) {
    if (found.unfamiliar[row]) map["unfamiliar_points"].push_back(annotations.id_of(row));
  }
  return printed({{"n", found.coordinates.rows},
                  {"fitted", placed.model.map.coordinates.rows},
                  {"k", found.k},
                  {"maps", Json::array({map})},
                  {"notes", placed.notes()},
                  {"read", placed.input.summary},
                  {"dropped", placed.input.dropped_ids}});
}

}  // namespace truemap
