#include "results/json.hpp"

#include <nlohmann/json.hpp>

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
       {"verdict", verdict_of(found).text()},
       {"worst_points", ids_of(worst_points(found.points, kWorstPointsListed), annotations)}});
  for (const auto& [name, interval] : found.intervals) {
    all["intervals"][name] = Json::array({interval.low, interval.high});
  }
  if (!map.method.empty()) all["method"] = map.method;
  if (map.tradeoff) all["tradeoff"] = *map.tradeoff;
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

std::string json_text(const Placed& placed) {
  const Placement& found = placed.placement;
  const Annotations& annotations = placed.input.annotations;
  Json map{
      {"name", placed.model.method},        {"trustworthiness", placed.trustworthiness()},
      {"continuity", placed.continuity()},  {"estimated", false},
      {"intervals", Json::object()},        {"dimensions", found.coordinates.cols},
      {"summary", found.summary},           {"worst_points", ids_of(placed.worst(), annotations)},
      {"unfamiliar_points", Json::array()}, {"method", placed.model.method}};
  for (std::size_t row = 0; row < found.remoteness.size(); ++row) {
    if (found.remoteness[row] <= kUnfamiliarRemoteness) continue;
    map["unfamiliar_points"].push_back(annotations.id_of(row));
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
