#pragma once

#include <span>
#include <string>
#include <vector>

#include "findings/links.hpp"
#include "findings/map_islands.hpp"
#include "findings/partition.hpp"
#include "truemap/findings.hpp"

/// What the parts that make findings share.
namespace truemap {

/// Nothing is said of a group with fewer rows.
inline constexpr std::size_t kSmallestGroup = 20;

struct Scene {
  const Space& space;
  const NeighborLinks& links;
  const Matrix& map;
  const Distances& in_map;
  const Positions& dots;  ///< The map as it is printed.
  const Clustering& clustering;
  const FindingOptions& options;
  Run& run;

  /// As long as those that `links` came from. For many rows they are too large to keep.
  std::shared_ptr<const NeighborLists> nearest() const { return nearest_for_links(space, run); }
};

/// Named sets of rows, largest first.
struct Groups {
  std::vector<std::string> names;
  std::vector<int> group_of;
  RowSets rows;
  bool are_labels = false;

  std::size_t size() const { return rows.size(); }
  /// How many of the first are large enough to speak of, and few enough to compare.
  std::size_t discussed() const;
  /// For a sentence: a label is in quotes.
  std::string shown(std::size_t group) const;
  /// A finding on these groups and all their rows.
  Finding finding(FindingKind kind, std::span<const std::size_t> groups) const;
};

Groups groups_of(const LabelColumn& column, const Annotations& annotations);
/// "island 0", "island 1" and so on. `set_of` is numbered from the largest.
Groups numbered_groups(std::string_view noun, std::span<const int> set_of);

/// "a, b and c", or "a, b, c and 4 more".
std::string in_words(std::span<const std::string> items, std::size_t most = 4);
std::string capitalized(std::string text);
/// An even sample, few enough to leave the map in view.
std::vector<Index> rows_to_mark(std::span<const Index> rows);

void require_sound(const Features& features);
/// Up to three features that are clearly higher in `rows`, by a sample of each side.
std::vector<std::string> telling_features(const Features& features, std::span<const Index> rows,
                                          std::span<const Index> against, Run& run);

/// Real, false and hidden gaps. `labels` lend the islands their names, and may be empty.
std::vector<Finding> find_on_islands(const Scene& scene, const Groups& labels);
std::string overview_of(const Clustering& clustering);

/// How many rows of each of so many groups stand for it, where spreads and distances are estimated.
std::size_t sampled_for_geometry(std::size_t groups);
/// Fills in the spreads and the distances.
void measure_groups(const Scene& scene, const Groups& groups, Grouping& grouping);
/// Fills in the inner orders.
void judge_inner_order(const Scene& scene, const Groups& groups, Grouping& grouping);
/// Fills in the pieces. Returns each row's group, or -1 where it lies in none of its pieces.
std::vector<int> judge_pieces(const Scene& scene, const Groups& groups, Grouping& grouping);
/// Needs the spreads, the distances and the pieces.
void judge_layout(const Scene& scene, const Groups& groups, Grouping& grouping);
/// `settled` is what `judge_pieces` gives.
std::vector<Finding> find_contacts(const Scene& scene, const Groups& groups,
                                   std::span<const int> settled);
void doubt_labels(const Scene& scene, const Groups& groups, Grouping& grouping);

}  // namespace truemap
