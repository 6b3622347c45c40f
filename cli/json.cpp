#include "cli/json.hpp"

#include <nlohmann/json.hpp>

#include "cli/summary.hpp"
#include "truemap/verdict.hpp"

namespace truemap::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Entry& entry, const Annotations& annotations) {
  const Diagnosis& found = entry.diagnosis;
  Json map{{"name", entry.name},
           {"scale", found.scale},
           {"trustworthiness", found.trustworthiness},
           {"continuity", found.continuity},
           {"false_neighbor_stress", found.false_neighbor_stress},
           {"tear_stress", found.tear_stress},
           {"sammon_stress", found.sammon_stress},
           {"neighbors_kept", found.neighbors_kept},
           {"distance_spearman", found.distance_spearman},
           {"estimated", found.estimated},
           {"intervals", Json::object()},
           {"r_nx", found.r_nx},
           {"median_stretch", found.median_stretch},
           {"sampled_pairs", found.sampled_pairs},
           {"sampled_points", found.sampled_points},
           {"dimensions", entry.map.coordinates.cols},
           {"summary", entry.map.summary},
           {"verdict", verdict_of(found).text()},
           {"worst_points", Json::array()}};
  for (const auto& [name, interval] : found.intervals) {
    map["intervals"][name] = Json::array({interval.low, interval.high});
  }
  for (const Index row : worst_points(found.points, kWorstPointsListed)) {
    map["worst_points"].push_back(annotations.id_of(row));
  }
  if (!entry.method.empty()) map["method"] = entry.method;
  if (entry.tradeoff) map["tradeoff"] = *entry.tradeoff;
  return map;
}

std::string printed(const Json& all) {
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string json_text(const Results& results) {
  Json all{{"n", results.data.size()},
           {"k", results.entries[0].diagnosis.k},
           {"sigma", results.entries[0].diagnosis.sigma},
           {"maps", Json::array()},
           {"notes", input_notes(results.input, results.data)},
           {"read", results.input.summary},
           {"dropped", results.input.dropped_ids}};
  for (const Entry& entry : results.entries) {
    all["maps"].push_back(describe(entry, results.input.annotations));
  }
  for (const std::string& note : map_notes(results)) all["notes"].push_back(note);
  if (results.sweep != nullptr) {
    const Entry& best = results.entries[results.sweep->suggested];
    all["suggested"] = {{"index", results.sweep->suggested},
                        {"name", best.name},
                        {"tradeoff", *best.tradeoff},
                        {"rule", std::string(kSuggestionRule)}};
  }
  if (results.ranking != nullptr) {
    all["failed"] = Json::object();
    for (const auto& [method, reason] : results.ranking->failures) all["failed"][method] = reason;
  }
  if (results.moves != nullptr) {
    all["moved_far"] = Json::array();
    for (const Index row : results.moves->far_rows) {
      all["moved_far"].push_back(results.input.annotations.id_of(row));
    }
  }
  return printed(all);
}

std::string json_text(const Placed& placed) {
  const Placement& found = placed.placement;
  const Annotations& annotations = placed.input.annotations;
  Json map{{"name", placed.model.method},        {"trustworthiness", placed.trustworthiness()},
           {"continuity", placed.continuity()},  {"estimated", false},
           {"intervals", Json::object()},        {"dimensions", found.coordinates.cols},
           {"summary", found.summary},           {"worst_points", Json::array()},
           {"unfamiliar_points", Json::array()}, {"method", placed.model.method}};
  for (const Index row : placed.worst()) map["worst_points"].push_back(annotations.id_of(row));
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

}  // namespace truemap::cli
