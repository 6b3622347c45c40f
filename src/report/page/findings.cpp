#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "report/page/content.hpp"
#include "report/page/withheld.hpp"
#include "results/json.hpp"

namespace truemap::page {
namespace {

/// From 1, with 0 for none.
std::string add_sets(std::span<const int> set_of, Blocks& blocks) {
  std::vector<std::uint32_t> codes(set_of.size());
  std::ranges::transform(set_of, codes.begin(), [](int set) { return set + 1; });
  return blocks.add(codes);
}

Json describe_finding(const Finding& finding, Blocks& blocks) {
  Json described = Json::parse(truemap::json_text(finding));
  // Rising rows compress far better as steps.
  std::vector<std::uint32_t> steps(finding.rows.size());
  std::adjacent_difference(finding.rows.begin(), finding.rows.end(), steps.begin());
  described.update(
      {{"rowSteps", blocks.add(steps)}, {"joins", finding.joins}, {"marked", finding.marked}});
  return described;
}

Json describe_grouping(const Grouping& grouping, Blocks& blocks) {
  constexpr std::size_t kListedGroups = 1000;
  constexpr std::size_t kChartedGroups = 30;
  constexpr std::size_t kListedDoubts = 100;
  Json described{{"column", grouping.column},
                 {"groupOf", add_sets(grouping.group_of, blocks)},
                 {"groupCount", grouping.groups.size()},
                 {"doubtCount", grouping.doubts.size()},
                 {"findings", Json::array()},
                 {"groups", Json::array()},
                 {"distances", Json::array()},
                 {"doubts", Json::array()}};
  for (const Finding& finding : grouping.findings)
    described["findings"].push_back(describe_finding(finding, blocks));
  for (const Group& group :
       std::span(grouping.groups).first(std::min(kListedGroups, grouping.groups.size()))) {
    described["groups"].push_back({{"name", group.name},
                                   {"size", group.size},
                                   {"pieces", group.pieces},
                                   {"dataSpread", group.data_spread},
                                   {"mapSpread", group.map_spread},
                                   {"innerOrder", group.inner_order},
                                   {"estimated", group.estimated},
                                   {"features", group.features}});
  }
  for (const GroupDistance& pair : grouping.distances) {
    if (pair.b >= kChartedGroups) continue;
    described["distances"].push_back({{"a", pair.a},
                                      {"b", pair.b},
                                      {"data", pair.data},
                                      {"map", pair.map},
                                      {"estimated", pair.estimated}});
  }
  for (const LabelDoubt& doubt :
       std::span(grouping.doubts).first(std::min(kListedDoubts, grouping.doubts.size()))) {
    described["doubts"].push_back({{"row", doubt.row},
                                   {"label", grouping.groups[doubt.label].name},
                                   {"suggested", grouping.groups[doubt.suggested].name},
                                   {"support", doubt.support}});
  }
  return described;
}

}  // namespace

Json describe_findings(const Findings& findings, Blocks& blocks) {
  const Clustering& clustering = findings.clustering;
  Json described{{"overview", findings.overview},
                 {"islandOf", add_sets(clustering.island_of, blocks)},
                 {"clusterOf", add_sets(clustering.cluster_of, blocks)},
                 {"islands", clustering.islands.size()},
                 {"clusters", clustering.clusters}};
  for (const Grouping& grouping : findings.groupings)
    described["groupings"].push_back(describe_grouping(grouping, blocks));
  return described;
}

void forget_features(Json& findings, std::span<const std::string> features) {
  for (Json& grouping : findings["groupings"]) {
    for (Json& group : grouping["groups"]) group["features"] = Json::array();
    for (Json& finding : grouping["findings"])
      finding["text"] = text_naming_no_feature(finding["text"].get<std::string>(), features);
  }
}

}  // namespace truemap::page
