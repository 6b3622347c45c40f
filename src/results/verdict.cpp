#include "truemap/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "findings/scene.hpp"
#include "truemap/results.hpp"

namespace truemap {
namespace {

constexpr double kFewShare = 0.02;
constexpr double kManyShare = 1.0 / 3;
constexpr double kFairSpearman = 0.7;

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
  if (torn) return "Points that look close are alike, but some that are alike lie apart.";
  if (kept < 0.5) return "Points lie in the right region, but often not beside their very nearest.";
  return "Points that look close are alike, and points that are alike stay together.";
}

std::string_view distance_reading(double spearman) {
  if (spearman >= 0.9) return "Long distances are in nearly the right order";
  if (spearman >= kFairSpearman) return "Long distances are a fair guide";
  if (spearman >= 0.5) return "Long distances are only a rough guide";
  return "Long distances mean little";
}

bool has_unclear_gap(const Clustering& clustering) {
  return std::ranges::any_of(
      clustering.gaps, [](const Gap& gap) { return gap.evidence.verdict == GapVerdict::Unclear; });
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
  verdict.headline = capitalized(verdict.headline);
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

Verdict map_verdict(const CheckedMap& map) {
  const Diagnosis& diagnosis = map.diagnosis;
  Verdict verdict = verdict_of(diagnosis);
  const auto has = [&](FindingKind kind) {
    return map.findings && std::ranges::count(map.findings->list(), kind, &Finding::kind) > 0;
  };
  if (has(FindingKind::WrongOrder) && diagnosis.distance_spearman >= kFairSpearman) {
    verdict.distances = fmt::format(
        "Long distances are mostly in the right order, but not those between some groups {}",
        verdict.distances.substr(verdict.distances.find('(')));
  }
  std::vector<std::string> faults;
  std::string warnings;
  const auto tell = [&](bool holds, std::string_view fault, std::string_view warning) {
    if (!holds) return;
    faults.emplace_back(fault);
    warnings += fmt::format("{}{}", warnings.empty() ? "" : " ", warning);
  };
  tell(has(FindingKind::FalseGap) || has(FindingKind::SplitGroup), "false gaps",
       "Not every gap in this map is real.");
  const bool hides = has(FindingKind::HiddenGap);
  tell(hides || has(FindingKind::FalseContact), hides ? "hidden gaps" : "false contacts",
       "Not all that lies together belongs together.");
  tell(has(FindingKind::NoInnerOrder), "little order within groups",
       "Where a point lies within its group may mean nothing.");
  const double false_share = faulty_share(diagnosis.points.trustworthiness);
  const double torn_share = faulty_share(diagnosis.points.continuity);
  if (faults.empty()) {
    if (map.findings && diagnosis.continuity < 1 && torn_share < kFewShare &&
        has_unclear_gap(map.findings->clustering)) {
      verdict.advice = "The data does not confirm every gap in this map.";
    }
    if (has(FindingKind::WrongOrder))
      verdict.advice += " Do not compare the distances between groups.";
    if (has(FindingKind::WrongSize)) verdict.advice += " Do not compare the groups' widths.";
    return verdict;
  }
  // "Few" would reassure, as only the rim of a false island has wrong neighbours.
  const std::size_t of_groups = faults.size();
  if (false_share >= kFewShare)
    faults.push_back(fmt::format("{} false neighbours", amount(0, false_share)));
  if (torn_share >= kFewShare) faults.push_back(fmt::format("{} tears", amount(0, torn_share)));
  verdict.headline = capitalized(in_words(faults)) +
                     (diagnosis.estimated && faults.size() > of_groups ? ", by estimate." : ".");
  if (false_share < kManyShare || torn_share < kManyShare) verdict.advice = warnings;
  return verdict;
}

}  // namespace truemap
