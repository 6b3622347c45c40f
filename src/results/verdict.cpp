#include "truemap/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

namespace truemap {
namespace {

constexpr double kFewShare = 0.02;
constexpr double kManyShare = 1.0 / 3;

double faulty_share(const std::vector<double>& scores) {
  const auto faulty =
      std::ranges::count_if(scores, [](double score) { return score < kClearFaultScore; });
  return scores.empty() ? 0 : static_cast<double>(faulty) / static_cast<double>(scores.size());
}

std::string_view amount(double score, double share) {
  if (score == 1) return "no";
  if (share < kFewShare) return "few";
  return share < kManyShare ? "some" : "many";
}

std::string_view advice(double false_share, double torn_share, double kept) {
  const bool glued = false_share >= kFewShare;
  const bool torn = torn_share >= kFewShare;
  if (false_share >= kManyShare && torn_share >= kManyShare) {
    return "Neither closeness nor gaps in this map can be taken at face value.";
  }
  if (glued && torn) {
    return "In places, points that look close are not alike, and points that are alike lie apart.";
  }
  if (glued)
    return "Points that are alike stay in one region, but not all that look close are alike.";
  if (torn) return "Points that look close are alike, but not every gap in the map is real.";
  if (kept < 0.5) return "Points lie in the right region, but often not beside their very nearest.";
  return "Points that look close are alike, and points that are alike stay together.";
}

std::string_view distance_reading(double spearman) {
  if (spearman >= 0.9) return "Long distances are in nearly the right order";
  if (spearman >= 0.7) return "Long distances are a fair guide";
  if (spearman >= 0.5) return "Long distances are only a rough guide";
  return "Long distances mean little";
}

std::string points_that(double share, bool estimated, std::string_view one, std::string_view many) {
  if (share == 0) return fmt::format("No point {}{}.", one, estimated ? ", by estimate" : "");
  return fmt::format("{}{} of points {}.", estimated ? "About " : "", percent_text(share), many);
}

}  // namespace

std::string Verdict::text() const {
  return fmt::format("{} {} {} {} {} {}", headline, advice, neighbors_kept, false_neighbors, tears,
                     distances);
}

Verdict verdict_of(const Diagnosis& diagnosis) {
  const double false_share = faulty_share(diagnosis.points.trustworthiness);
  const double torn_share = faulty_share(diagnosis.points.continuity);
  const bool estimated = diagnosis.estimated;

  Verdict verdict;
  verdict.headline = fmt::format(
      "{} false neighbours and {} tears{}.", amount(diagnosis.trustworthiness, false_share),
      amount(diagnosis.continuity, torn_share), estimated ? ", by estimate" : "");
  verdict.headline[0] = static_cast<char>(verdict.headline[0] - 'a' + 'A');
  verdict.advice = advice(false_share, torn_share, diagnosis.neighbors_kept);
  verdict.neighbors_kept =
      fmt::format("The map keeps {}{} of each point's {} nearest neighbour{}, on average.",
                  estimated ? "about " : "", percent_text(diagnosis.neighbors_kept), diagnosis.k,
                  diagnosis.k == 1 ? "" : "s");
  verdict.false_neighbors = points_that(false_share, estimated, "clearly has false neighbours",
                                        "clearly have false neighbours");
  verdict.tears = points_that(torn_share, estimated, "is clearly torn from its true neighbours",
                              "are clearly torn from their true neighbours");
  verdict.distances =
      fmt::format("{} (rank correlation {}{:.2f}).", distance_reading(diagnosis.distance_spearman),
                  diagnosis.sampled_pairs > 0 ? "about " : "", diagnosis.distance_spearman);
  return verdict;
}

}  // namespace truemap
