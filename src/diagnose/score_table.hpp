#pragma once

#include <fmt/core.h>

#include <array>
#include <limits>
#include <string>
#include <string_view>

#include "truemap/check.hpp"
#include "truemap/verdict.hpp"

/// Every score of a map and of a point, from which the intervals, the summary, JSON, tables, the
/// page and the bindings follow.
namespace truemap {

/// What a score is an estimate with. Sums over points get an interval.
enum class ScoredBy { Points, Pairs, Calibration };

struct ScoreInfo {
  std::string_view name;
  double Diagnosis::* value;
  std::string_view title;
  std::string_view meaning;  ///< It may hold {k} and {sigma}.
  std::string (*text)(double);
  ScoredBy by = ScoredBy::Points;
  double least = 0;
  double most = 1;
};

inline std::string two_decimals(double value) { return fmt::format("{:.2f}", value); }
inline std::string four_digits(double value) { return fmt::format("{:.4g}", value); }
inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

inline constexpr auto kScores = std::to_array<ScoreInfo>({
    {"trustworthiness", &Diagnosis::trustworthiness, "Trustworthiness",
     "1 is no false neighbours (only look close)", score_text},
    {"continuity", &Diagnosis::continuity, "Continuity", "1 is no tears (only look far apart)",
     score_text},
    {"neighbors_kept", &Diagnosis::neighbors_kept, "Neighbours kept", "of each point's {k} nearest",
     percent_text},
    {"r_nx", &Diagnosis::r_nx, "R_NX", "the same, where a random map gets 0", two_decimals,
     ScoredBy::Points, -1},
    {"distance_spearman", &Diagnosis::distance_spearman, "Distance order",
     "rank correlation of map and data distances", two_decimals, ScoredBy::Pairs},
    {"median_stretch", &Diagnosis::median_stretch, "Median stretch",
     "map distance over data distance", number_text, ScoredBy::Pairs},
    {"false_neighbor_stress", &Diagnosis::false_neighbor_stress, "False-neighbour stress",
     "squared errors within σ = {sigma} in the map", number_text, ScoredBy::Points, 0, kUnbounded},
    {"tear_stress", &Diagnosis::tear_stress, "Tear stress", "the same, within σ in the data",
     number_text, ScoredBy::Points, 0, kUnbounded},
    {"scale", &Diagnosis::scale, "Scale", "multiplies map distances in those two", number_text,
     ScoredBy::Calibration},
    {"sammon_stress", &Diagnosis::sammon_stress, "Sammon stress", "0 is all distances kept",
     four_digits},
});

struct ColumnInfo {
  std::string_view name;
  std::string_view unit;
  std::string_view meaning;
  /// Null for a `PointColumn`, which only some maps have.
  std::vector<double> PointScores::* values = nullptr;
};

inline constexpr std::string_view kPressureUnit = "the data's units, squared";

inline constexpr auto kColumns = std::to_array<ColumnInfo>({
    {"trustworthiness", "", "1 where the point has no false neighbours.",
     &PointScores::trustworthiness},
    {"continuity", "", "1 where the point is torn from no true neighbour.",
     &PointScores::continuity},
    {"false_neighbor_pressure", kPressureUnit,
     "The errors in the distances to points within σ in the map, squared and summed.",
     &PointScores::false_neighbor_pressure},
    {"tear_pressure", kPressureUnit,
     "The errors in the distances to points within σ in the data, squared and summed.",
     &PointScores::tear_pressure},
    {"pressure", kPressureUnit,
     "The errors in the distances to points within σ in either, squared and summed.",
     &PointScores::pressure},
    {"patch", "", "The patch that placed the point."},
    {"patch_residual", "a share of the patch's radius",
     "How far the point's patch disagrees with those that it overlaps."},
    {"node", "", "The node of the grid that is nearest to the point in the data."},
    {"quantization_error", "the data's units", "The distance from the point to its node."},
    {"moved", "a share of the map's width", "How far mending moved the point."},
    {"stability", "a share",
     "How many of the point's map neighbours two runs agree on, by estimate."},
    {"area_distortion", "a natural logarithm",
     "The area around the point in the map, over that in the data."},
    {"island", "", "The island of the map that the point lies on, or -1 for a stray."},
    {"cluster", "", "The cluster of the data that the point belongs to, or -1 for a stray."},
});

}  // namespace truemap
