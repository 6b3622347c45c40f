#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "truemap/data.hpp"
#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

namespace truemap {

inline constexpr int kDefaultK = 12;
inline constexpr std::size_t kDefaultSample = 1000;

struct CheckOptions {
  /// How many neighbours each point is judged by. Empty is `kDefaultK`, lowered with a note where
  /// there are too few rows. A k that is given and too large is an error.
  std::optional<int> k;
  /// The pressures' radius, in the data's units. Empty is the median distance to the k-th
  /// neighbour.
  std::optional<double> sigma;
  /// What map distances are multiplied by, for the pressures. Empty is the median ratio of data
  /// distance to map distance among true neighbours.
  std::optional<double> scale;
  /// How many points are scored exactly: "all", a count, or "auto", which is all up to
  /// `kMostExactRows` and `kDefaultSample` beyond. With fewer than all, the scores are estimates.
  std::string sample = "auto";
  /// Fill `Diagnosis::true_neighbors` and `Diagnosis::map_neighbors`.
  bool keep_neighbors = false;
};

/// Throws `OptionError` for what is wrong whatever the data. `check` does this too.
void validate(const CheckOptions& options);

/// A value for each point.
struct PointScores {
  std::vector<double> trustworthiness;
  std::vector<double> continuity;
  std::vector<double> false_neighbor_pressure;
  std::vector<double> tear_pressure;
  std::vector<double> pressure;
};

/// Another point as seen from one point. Ranks start at 1, and ties go to the earlier row.
struct RankedPoint {
  Index row = 0;
  Index data_rank = 0;
  Index map_rank = 0;

  bool operator==(const RankedPoint&) const = default;
};

struct Interval {
  double low = 0;
  double high = 0;
};

struct Diagnosis {
  int k = 0;
  double sigma = 0;
  double scale = 1;

  double trustworthiness = 0;  ///< 1 where there are no false neighbours.
  double continuity = 0;       ///< 1 where there are no tears.
  double neighbors_kept = 0;   ///< Q_NX: the share of the k true neighbours that the map keeps.
  double r_nx = 0;             ///< `neighbors_kept`, rescaled so that a random map gets 0.
  double false_neighbor_stress = 0;
  double tear_stress = 0;
  double sammon_stress = 0;
  double distance_spearman = 0;
  /// The median of map distance over data distance, before `scale`.
  double median_stretch = 0;
  /// How many random pairs `distance_spearman` and `median_stretch` are estimated from. 0 where
  /// they come from all pairs.
  std::size_t sampled_pairs = 0;

  /// Whether the other scores, and those of the points, are estimates.
  bool estimated = false;
  /// If so, how many random points were scored exactly.
  std::size_t sampled_points = 0;
  /// The 95% interval of each estimate, by the name of its member above.
  std::map<std::string, Interval> intervals;

  PointScores points;
  /// Each point's k nearest in the data and in the map, nearest first, point after point. A point
  /// with fewer than k known distances fills its list with itself, at rank 0.
  std::vector<RankedPoint> true_neighbors;
  std::vector<RankedPoint> map_neighbors;

  std::vector<std::string> notes;
};

/// Where `map` has false neighbours and tears. Throws `InputError` if it does not have a finite
/// row for each row of the data.
Diagnosis check(const Data& data, const Matrix& map, const CheckOptions& options = {},
                const RunOptions& run = {});

/// Up to `count` rows by their lower score, worst first. A faultless point is never listed.
std::vector<Index> worst_points(const PointScores& points, std::size_t count);

}  // namespace truemap
