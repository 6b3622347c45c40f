#include "truemap/findings.hpp"

#include <algorithm>
#include <cmath>

#include "base/plan.hpp"
#include "base/thresholds.hpp"
#include "diagnose/calibration.hpp"
#include "findings/clusters.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

struct KindInfo {
  std::string_view name;
  bool is_fault;
  /// How much it would change a reader's conclusions, if it were about all rows.
  double weight;
};

/// In the order of `FindingKind`.
constexpr auto kKinds = std::to_array<KindInfo>({{"real-gap", false, 5},
                                                 {"false-gap", true, 12},
                                                 {"hidden-gap", true, 12},
                                                 {"split-group", true, 13},
                                                 {"false-contact", true, 10},
                                                 {"real-contact", false, 4.5},
                                                 {"wrong-order", true, 5},
                                                 {"wrong-size", true, 5},
                                                 {"no-inner-order", true, 8},
                                                 {"doubtful-labels", false, 6}});

/// Whether a split group tells of these islands' false gaps already.
bool repeats_a_split(const Finding& finding, std::span<const Finding> all) {
  return finding.kind == FindingKind::FalseGap &&
         std::ranges::any_of(all, [&](const Finding& split) {
           const auto holds = [&](Index row) {
             return std::ranges::binary_search(split.rows, row);
           };
           return split.kind == FindingKind::SplitGroup &&
                  split.joins.size() >= finding.joins.size() &&
                  std::ranges::all_of(finding.joins, [&](const auto& join) {
                    return holds(join[0]) && holds(join[1]);
                  });
         });
}

/// Each further finding of one kind counts for less, so that the first few tell different things.
std::vector<Finding> by_importance(std::vector<Finding> all, std::size_t rows) {
  constexpr double kRepeated = 0.6;
  constexpr std::size_t kMostOfAKind = 50;
  std::vector<double> importance;
  for (Finding& finding : all) {
    // A gap matters by its smaller side.
    const auto smaller = finding.evidence.find("smaller");
    const double share =
        (smaller == finding.evidence.end() ? static_cast<double>(finding.rows.size())
                                           : 2 * smaller->second) /
        static_cast<double>(rows);
    const bool repeats = repeats_a_split(finding, all);
    if (repeats) finding.joins.clear();
    importance.push_back(repeats ? 0
                                 : kKinds[static_cast<std::size_t>(finding.kind)].weight *
                                       std::sqrt(std::sqrt(share)));
  }
  std::vector<Index> order = index_range(0, all.size());
  const auto sort = [&] {
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return importance[i]; });
  };
  // Orders and sizes come worst first already.
  for (std::size_t i = 1; i < all.size(); ++i) {
    const bool is_ranked =
        all[i].kind == FindingKind::WrongOrder || all[i].kind == FindingKind::WrongSize;
    if (is_ranked && all[i - 1].kind == all[i].kind) importance[i] = importance[i - 1];
  }
  sort();
  std::array<std::size_t, kKinds.size()> seen{};
  for (const Index i : order) {
    const std::size_t earlier = seen[static_cast<std::size_t>(all[i].kind)]++;
    importance[i] = earlier < kMostOfAKind ? importance[i] * std::pow(kRepeated, earlier) : -1;
  }
  sort();
  std::vector<Finding> ranked;
  for (const Index i : order) {
    if (importance[i] >= 0) ranked.push_back(std::move(all[i]));
  }
  return ranked;
}

void name_by_features(const Scene& scene, const Groups& groups, Grouping& grouping) {
  constexpr std::size_t kMostNamed = 50;
  constexpr std::size_t kOthers = 4000;
  const std::vector<Index> sample = drawn_by_lot(index_range(0, scene.map.rows), kOthers);
  for (std::size_t group = 0; group < std::min(kMostNamed, groups.discussed()); ++group) {
    std::vector<Index> others = sample;
    std::erase_if(others,
                  [&](Index row) { return groups.group_of[row] == static_cast<int>(group); });
    grouping.groups[group].features =
        telling_features(*scene.options.features, groups.rows[group], others, scene.run);
  }
}

Grouping judge_grouping(const Scene& scene, const Groups& labels, std::string column) {
  const Clustering& clustering = scene.clustering;
  const Groups groups =
      labels.size() > 0 ? labels : numbered_groups("island", clustering.island_of);
  Grouping grouping{.column = labels.size() > 0 ? std::move(column) : "",
                    .group_of = groups.group_of,
                    .findings = find_on_islands(scene, labels)};
  for (std::size_t group = 0; group < groups.size(); ++group)
    grouping.groups.push_back({groups.names[group], groups.rows[group].size()});
  measure_groups(scene, groups, grouping);
  judge_inner_order(scene, groups, grouping);
  if (groups.are_labels) doubt_labels(scene, groups, grouping);
  if (scene.options.features) name_by_features(scene, groups, grouping);

  const bool is_collapsed =
      std::ranges::all_of(scene.dots.values, [](float value) { return value == 0; });
  if (!is_collapsed) {
    const std::vector<int> settled =
        groups.are_labels ? judge_pieces(scene, groups, grouping) : clustering.cluster_of;
    if (scene.map.cols == scene.dots.dimensions) {
      std::ranges::move(
          find_contacts(scene, groups.are_labels ? groups : numbered_groups("cluster", settled),
                        settled),
          std::back_inserter(grouping.findings));
    }
    // The pieces of one cluster are no things whose places or sizes could be compared.
    if (groups.are_labels || clustering.clusters > 1) judge_layout(scene, groups, grouping);
  }
  grouping.findings = by_importance(std::move(grouping.findings), scene.map.rows);
  return grouping;
}

std::vector<std::size_t> chosen_columns(const Annotations& annotations,
                                        const FindingOptions& options) {
  std::vector<std::size_t> columns = grouping_columns(annotations);
  if (!options.group_by.empty()) {
    const auto named = std::ranges::find(annotations.labels, options.group_by, &LabelColumn::name);
    if (named == annotations.labels.end())
      io::fail("there is no label column {} to group by", io::shown(options.group_by));
    const auto place = static_cast<std::size_t>(named - annotations.labels.begin());
    std::erase(columns, place);
    columns.insert(columns.begin(), place);
  }
  columns.resize(std::min(columns.size(), std::max<std::size_t>(options.groupings, 1)));
  return columns;
}

}  // namespace

std::string_view name_of(FindingKind kind) { return kKinds[static_cast<std::size_t>(kind)].name; }

bool is_fault(FindingKind kind) { return kKinds[static_cast<std::size_t>(kind)].is_fault; }

Findings findings_of(const Data& data, const Matrix& map, const Annotations& annotations,
                     const FindingOptions& options, const RunOptions& run) {
  require_rows(annotations, data.size());
  choose_k({.k = options.k}, data.size());
  if (options.features) {
    require_sound(*options.features);
    if (options.features->size() != data.size())
      io::fail("the features have {} rows, but the data has {}", options.features->size(),
               data.size());
  }
  const std::vector<std::size_t> columns = chosen_columns(annotations, options);
  Run work(run);
  const auto in_map = map_distances(map, data.size(), work);
  constexpr double kForClusters = 3;
  constexpr double kForAGrouping = 1;
  const double for_search = data.space().has_searched(NeighborLinks::kEach + 1) ? 0 : 6;
  Plan plan(work, data.size() > thresholds().exact_rows ? Plan::Of::Call : Plan::Of::Step,
            for_search + kForClusters +
                kForAGrouping * std::max(1.0, static_cast<double>(columns.size())));
  plan.next(for_search);
  const NeighborLinks links(data.space(), *nearest_for_links(data.space(), work), work);
  plan.next(kForClusters);
  const Groups first =
      columns.empty() ? Groups() : groups_of(annotations.labels[columns[0]], annotations);

  Findings found{find_clusters(links, map, first.group_of, work)};
  const Positions dots = printed(map);
  found.overview = overview_of(found.clustering);
  if (map.cols > dots.dimensions) {
    // What runs together on those axes may well be apart on another.
    found.clustering.hidden_gaps.clear();
    found.overview += " The islands are those of its first three axes.";
  }
  if (columns.empty() && annotations.labels.size() > annotations.texts.size()) {
    found.overview += " The labels name no groups, so the islands stand in.";
  }
  plan.next(kForAGrouping);
  work.begin("Judging groups");
  FindingOptions described = options;
  const std::optional<Words> words = options.features ? std::nullopt : words_of(annotations);
  if (words) described.features = words->features();
  const Scene scene{data.space(), links, map, *in_map, dots, found.clustering, described, work};
  found.groupings.push_back(
      judge_grouping(scene, first, columns.empty() ? "" : annotations.labels[columns[0]].name));
  for (std::size_t i = 1; i < columns.size(); ++i) {
    plan.next(kForAGrouping);
    const LabelColumn& column = annotations.labels[columns[i]];
    found.groupings.push_back(judge_grouping(scene, groups_of(column, annotations), column.name));
  }
  return found;
}

}  // namespace truemap
