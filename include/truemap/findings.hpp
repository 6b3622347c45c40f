#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/data.hpp"
#include "truemap/explain.hpp"
#include "truemap/islands.hpp"

/// Which of a map's islands, gaps, contacts, distances and sizes are real.
namespace truemap {

enum class FindingKind {
  RealGap,
  FalseGap,
  HiddenGap,
  SplitGroup,
  FalseContact,
  RealContact,
  WrongOrder,
  WrongSize,
  NoInnerOrder,
  DoubtfulLabels
};

/// "real-gap", "false-gap" and so on.
std::string_view name_of(FindingKind kind);
/// Whether it says that the map misleads.
bool is_fault(FindingKind kind);

struct Finding {
  FindingKind kind = FindingKind::RealGap;
  std::string text;
  /// The groups and islands that it is about.
  std::vector<std::string> subjects;
  std::vector<Index> rows;  ///< Rising.
  /// The figures behind the text.
  std::map<std::string, double> evidence;
  /// The test of its gap, or of the first of its gaps.
  std::optional<GapEvidence> gap;
  /// For a figure: pairs of rows that belong together, and a few rows that do not belong where
  /// they are.
  std::vector<std::array<Index, 2>> joins;
  std::vector<Index> marked;
};

struct Group {
  std::string name;
  std::size_t size = 0;
  /// The patches of the map that it lies in, without those of a few stray points.
  int pieces = 1;
  double in_largest_piece = 1;  ///< As a share of the rows in its pieces.
  /// For Euclidean distances, the root mean square radius. Each is in its space's own units.
  double data_spread = 0;
  double map_spread = 0;
  /// R_NX within the group alone. NaN if it has too few rows.
  double inner_order = 0;
  /// Whether `data_spread` or `inner_order` comes from a sample of its rows.
  bool estimated = false;
  /// Up to three features that are clearly higher here than elsewhere, going by a sample.
  std::vector<std::string> features;
};

/// So many of the largest groups are compared with each other.
inline constexpr std::size_t kMostComparedGroups = 200;

/// For Euclidean distances, that between the centroids.
struct GroupDistance {
  std::size_t a = 0;  ///< A place among the groups, below `b`.
  std::size_t b = 0;
  double data = 0;
  double map = 0;
  bool estimated = false;
};

/// A row whose nearest in the data vote for another label than its own.
struct LabelDoubt {
  Index row = 0;
  std::size_t label = 0;  ///< A place among the groups.
  std::size_t suggested = 0;
  double support = 0;  ///< The suggested label's share of the vote.
};

/// What the map does to the groups of one label column, or else to its islands.
struct Grouping {
  std::string column;         ///< Empty for islands.
  std::vector<Group> groups;  ///< Largest first.
  std::vector<int> group_of;  ///< -1 for a row that has no label, or is a stray.
  std::vector<GroupDistance> distances;
  bool distances_estimated = false;  ///< Whether any of them is.
  /// The share of all "a is nearer to b than to c" among them that the map has right, if any.
  std::optional<double> order_kept;
  std::vector<LabelDoubt> doubts;  ///< The most doubtful first.
  /// The most important first. Those on islands are among them, named by these groups.
  std::vector<Finding> findings;
};

struct Findings {
  Clustering clustering;
  /// The counts of islands, clusters and gaps, in words.
  std::string overview;
  /// At least one. The first is what summaries, tables and figures show.
  std::vector<Grouping> groupings;

  const std::vector<Finding>& list() const { return groupings.front().findings; }
};

struct FindingOptions {
  /// The label column to group by. Empty is the first of `grouping_columns`, or else the islands.
  std::string group_by;
  /// Raise it to go on with the next of `grouping_columns`.
  std::size_t groupings = 1;
  /// For the inner order, as in `CheckOptions`.
  std::optional<int> k;
  /// What to describe groups and hidden gaps by. Empty is the words of the annotations' text.
  std::optional<Features> features;
};

/// The places of the label columns that name groups, and are no measures, free text or ids.
std::vector<std::size_t> grouping_columns(const Annotations& annotations);

/// The first column that has all these labels, with those that name groups before the others, or
/// null.
const LabelColumn* column_with(const Annotations& annotations,
                               const std::vector<std::string>& labels);

/// The seed plays no part. Throws `InputError` unless the map, the annotations and the features
/// have a row for each row of the data.
Findings findings_of(const Data& data, const Matrix& map, const Annotations& annotations = {},
                     const FindingOptions& options = {}, const RunOptions& run = {});

}  // namespace truemap
