#include "truemap/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/machine.hpp"
#include "base/plan.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "diagnose/calibration.hpp"
#include "diagnose/estimate_lists.hpp"
#include "diagnose/global_scores.hpp"
#include "diagnose/point_estimates.hpp"
#include "diagnose/rank_scores.hpp"
#include "diagnose/sampled_calibration.hpp"
#include "diagnose/shepard.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// What every entry point of a check sets up.
struct Job {
  Job(const Data& data, const Matrix& map, const RunOptions& options)
      : run(options),
        in_map(map_distances(map, data.size(), run)),
        spaces{data.space().distances(), *in_map} {}

  std::size_t size() const { return spaces.data.size(); }

  void require_rows(std::span<const Index> points) const {
    if (points.empty() || std::ranges::max(points) < size()) return;
    throw InputError(fmt::format("there is no row {} among {}, counting from 0",
                                 std::ranges::max(points), size()));
  }

  Run run;
  std::unique_ptr<Distances> in_map;
  Spaces spaces;
};

std::vector<Index> rows_in(parts::RowRange range, std::size_t size) {
  if (range.begin > range.end || range.end > size) {
    throw InputError(
        fmt::format("rows {} to {} are no range within {} rows", range.begin, range.end, size));
  }
  return index_range(range.begin, range.end);
}

void require_whole(const Matrix& stacked, std::size_t points, std::size_t columns) {
  require_well_formed(stacked.view());
  if (stacked.rows == points && stacked.cols == columns) return;
  throw InputError("the parts of the check do not add up to one row for each point");
}

void add_tie_note(double tied_share, std::string_view space, Diagnosis& diagnosis) {
  constexpr double kHeavy = 0.25;
  if (tied_share < kHeavy) return;
  diagnosis.notes.push_back(fmt::format(
      "Distances in the {} are heavily tied: for {:.0f}% of the points, row order decides who is "
      "among the {} nearest.",
      space, 100 * tied_share, diagnosis.k));
}

Diagnosis calibrated(const parts::Calibration& calibration) {
  return {.k = calibration.k, .sigma = calibration.sigma, .scale = calibration.scale};
}

void conclude(Job& job, const CheckOptions& options, const Matrix& sums,
              std::span<const double> total, Diagnosis& diagnosis) {
  const auto size = static_cast<double>(job.size());
  const double worst = worst_rank_excess(size, diagnosis.k);
  PointScores& points = diagnosis.points;
  for (std::size_t row = 0; row < sums.rows; ++row) {
    // An estimate can overshoot.
    points.trustworthiness.push_back(std::max(0.0, 1 - sums(row, kFalseExcess) / worst));
    points.continuity.push_back(std::max(0.0, 1 - sums(row, kTearExcess) / worst));
    points.false_neighbor_pressure.push_back(sums(row, kFalsePressure));
    points.tear_pressure.push_back(sums(row, kTearPressure));
    points.pressure.push_back(sums(row, kEitherPressure));
  }
  score_totals(total, job.size(), diagnosis);
  score_distance_pairs(job.spaces, diagnosis, job.run);

  if (!options.k && diagnosis.k < kDefaultK) {
    diagnosis.notes.push_back(fmt::format("With only {} rows, k was lowered from {} to {}.",
                                          job.size(), kDefaultK, diagnosis.k));
  }
  add_tie_note(total[kTiedInData] / size, "data", diagnosis);
  add_tie_note(total[kTiedInMap] / size, "map", diagnosis);
}

/// Where the lists of `diagnosis` are to be filled, with room for them. Else null.
Diagnosis* with_room_for_lists(Diagnosis& diagnosis, const CheckOptions& options,
                               std::size_t size) {
  if (!options.keep_neighbors) return nullptr;
  diagnosis.true_neighbors.resize(size * static_cast<std::size_t>(diagnosis.k));
  diagnosis.map_neighbors.resize(diagnosis.true_neighbors.size());
  return &diagnosis;
}

Diagnosis check_exactly(Job& job, const Space& space, const CheckOptions& options, std::size_t k) {
  const std::vector<Index> all = index_range(0, job.size());
  const auto nearest = space.nearest(k + 1, job.run);
  const parts::Calibration calibration = calibrate(
      job.spaces, options, measure_neighbors(job.spaces, all, *nearest, k, job.run), job.run);
  Diagnosis diagnosis = calibrated(calibration);
  const Matrix sums = sum_points(job.spaces, all, calibration, nearest.get(),
                                 with_room_for_lists(diagnosis, options, job.size()), job.run);
  conclude(job, options, sums, column_totals(sums), diagnosis);
  return diagnosis;
}

/// The expected times of an estimate's steps, in about microseconds for each row of 50 columns.
struct EstimateCost {
  EstimateCost(const Space& space, std::size_t k, std::size_t sampled)
      : survey(0.0025 * static_cast<double>(sampled)),
        in_data(space.has_searched(listed_in_data(k, space.distances().size())) ? 2 : 24),
        scoring(0.005 * static_cast<double>(sampled)) {}

  double total() const { return survey + kInMap + in_data + kCalibrating + kEstimating + scoring; }

  static constexpr double kInMap = 2;
  static constexpr double kCalibrating = 2.5;
  static constexpr double kEstimating = 21;
  double survey;
  double in_data;
  double scoring;
};

SampledCalibration calibrate_estimates(Job& job, const CheckOptions& options,
                                       const ListsForEstimates& nearest,
                                       std::span<const Index> sample, const Matrix& surveyed,
                                       std::size_t k) {
  const Matrix measures =
      measure_neighbors(job.spaces, index_range(0, job.size()), nearest.lists, k, job.run);
  return nearest.are_exact
             ? SampledCalibration(calibrate(job.spaces, options, measures, job.run))
             : calibrate_by_sample(job.spaces, options, measures, sample, surveyed, job.run);
}

/// The rounds and the lists each take much memory, so the lists live only between the rounds.
/// `diagnosis` comes with its k, and with room for lists if they are wanted.
void estimate(Job& job, const Space& space, const Matrix& map, const CheckOptions& options,
              std::size_t sampled, const parts::Rounds& rounds, Diagnosis& diagnosis) {
  const auto k = static_cast<std::size_t>(diagnosis.k);
  const bool are_many = job.size() > thresholds().exact_rows;
  const EstimateCost cost(space, k, sampled);
  Plan plan(job.run, are_many ? Plan::Of::Call : Plan::Of::Step, cost.total());
  plan.next(cost.survey);
  std::vector<Index> sample = Random(job.run.seed(), sampled).permutation(job.size());
  sample.resize(sampled);
  const Matrix surveyed =
      are_many && !(options.sigma && options.scale) ? rounds.survey(diagnosis.k, sample) : Matrix();

  SampledCalibration calibration(parts::Calibration{});
  Matrix sums;
  {
    plan.next(cost.in_data);
    const ListsForEstimates in_data = lists_in_data(space, k, job.run);
    plan.next(EstimateCost::kCalibrating);
    calibration = calibrate_estimates(job, options, in_data, sample, surveyed, k);
    plan.next(EstimateCost::kInMap);
    const ListsInMap in_map(map, job.spaces.map, k, job.run);
    plan.next(EstimateCost::kEstimating);
    sums = estimate_points(job.spaces, map, {in_data.lists, in_map}, calibration.best,
                           diagnosis.true_neighbors.empty() ? nullptr : &diagnosis, job.run);
  }
  plan.next(cost.scoring);
  const std::vector<Matrix> exact = rounds.score(calibration.plausible(), sample);

  diagnosis.sigma = calibration.best.sigma;
  diagnosis.scale = calibration.best.scale;
  for (const auto& [name, ends] :
       {std::pair("sigma", calibration.sigma), {"scale", calibration.scale}}) {
    if (ends.low < ends.high) diagnosis.intervals[name] = ends;
  }
  diagnosis.sampled_points = sampled;
  conclude(job, options, sums, correct_by_sample(sums, sample, exact, diagnosis), diagnosis);
}

int k_that_fits(const CheckOptions& options, std::size_t size) {
  const int k = choose_k(options, size);
  // The list itself, its measures and their median, and the two ranked lists.
  constexpr double kBytesPerNeighbor =
      sizeof(Neighbor) + 2 * (sizeof(double) + sizeof(RankedPoint));
  require_memory(static_cast<double>(size) * k * kBytesPerNeighbor,
                 fmt::format("checking {} points with k = {}", size, k));
  return k;
}

/// `rounds`, which must outlive the result, with a test of what they return.
parts::Rounds verified(const parts::Rounds& rounds) {
  if (!rounds.survey || !rounds.score) throw InputError("a check needs both of its rounds");
  return {[&rounds](int k, const std::vector<Index>& points) {
            Matrix surveys = rounds.survey(k, points);
            require_whole(surveys, points.size(), static_cast<std::size_t>(k) + 1);
            return surveys;
          },
          [&rounds](const auto& calibrations, const std::vector<Index>& points) {
            std::vector<Matrix> scores = rounds.score(calibrations, points);
            if (scores.size() != calibrations.size()) {
              throw InputError("the parts of the check do not have scores for each calibration");
            }
            for (const Matrix& sums : scores) require_whole(sums, points.size(), kPointSums);
            return scores;
          }};
}

}  // namespace

Diagnosis check(const Data& data, const Matrix& map, const CheckOptions& options,
                const RunOptions& run) {
  Diagnosis diagnosis{.k = k_that_fits(options, data.size())};
  const auto k = static_cast<std::size_t>(diagnosis.k);
  Job job(data, map, run);
  const std::size_t sampled = choose_sample(options, job.spaces.data);
  if (sampled == job.size()) return check_exactly(job, data.space(), options, k);

  Diagnosis* lists = with_room_for_lists(diagnosis, options, job.size());
  const parts::Rounds here{
      [&](int, const auto& points) { return survey(job.spaces, points, k, job.run); },
      [&](const auto& calibrations, const auto& points) {
        return sum_points_under(job.spaces, points, calibrations, nullptr, lists, job.run);
      }};
  estimate(job, data.space(), map, options, sampled, here, diagnosis);
  return diagnosis;
}

std::vector<Index> worst_points(const PointScores& points, std::size_t count) {
  if (points.trustworthiness.size() != points.continuity.size()) {
    throw InputError(fmt::format("{} points have a trustworthiness, but {} have a continuity",
                                 points.trustworthiness.size(), points.continuity.size()));
  }
  const auto score = [&](Index row) {
    return std::pair(std::min(points.trustworthiness[row], points.continuity[row]), row);
  };
  std::vector<Index> rows = index_range(0, points.trustworthiness.size());
  std::erase_if(rows, [&](Index row) { return score(row).first >= 1; });
  count = std::min(count, rows.size());
  std::ranges::partial_sort(rows, rows.begin() + static_cast<std::ptrdiff_t>(count), {}, score);
  rows.resize(count);
  return rows;
}

namespace parts {

Matrix survey_points(const Data& data, const Matrix& map, int k, const std::vector<Index>& points,
                     const RunOptions& run) {
  choose_k({.k = k}, data.size());
  Job job(data, map, run);
  job.require_rows(points);
  return survey(job.spaces, points, static_cast<std::size_t>(k), job.run);
}

std::vector<Matrix> score_points(const Data& data, const Matrix& map,
                                 const std::vector<Calibration>& calibrations,
                                 const std::vector<Index>& points, const RunOptions& run) {
  if (calibrations.empty()) return {};
  for (const Calibration& calibration : calibrations) {
    choose_k({calibration.k, calibration.sigma, calibration.scale}, data.size());
    if (calibration.k != calibrations[0].k) throw InputError("the calibrations differ in their k");
  }
  Job job(data, map, run);
  job.require_rows(points);
  return sum_points_under(job.spaces, points, calibrations, nullptr, nullptr, job.run);
}

Diagnosis check_by_rounds(const Data& data, const Matrix& map, const CheckOptions& options,
                          const Rounds& rounds, const RunOptions& run) {
  const Rounds sound = verified(rounds);
  Diagnosis diagnosis{.k = k_that_fits(options, data.size())};
  Job job(data, map, run);
  if (const std::size_t sampled = choose_sample(options, job.spaces.data); sampled < job.size()) {
    estimate(job, data.space(), map, options, sampled, sound, diagnosis);
    return diagnosis;
  }
  const std::vector<Index> all = index_range(0, job.size());
  const Calibration calibration =
      truemap::calibrate(job.spaces, options, sound.survey(diagnosis.k, all), job.run);
  const std::vector<Matrix> sums = sound.score({calibration}, all);
  diagnosis = calibrated(calibration);
  conclude(job, options, sums[0], column_totals(sums[0]), diagnosis);
  return diagnosis;
}

Matrix survey_rows(const Data& data, const Matrix& map, const CheckOptions& options, RowRange rows,
                   const RunOptions& run) {
  return survey_points(data, map, choose_k(options, data.size()), rows_in(rows, data.size()), run);
}

Calibration calibrate(const Data& data, const Matrix& map, const CheckOptions& options,
                      const Matrix& surveys, const RunOptions& run) {
  Job job(data, map, run);
  require_whole(surveys, job.size(), static_cast<std::size_t>(choose_k(options, job.size())) + 1);
  return truemap::calibrate(job.spaces, options, surveys, job.run);
}

Matrix score_rows(const Data& data, const Matrix& map, const Calibration& calibration,
                  RowRange rows, const RunOptions& run) {
  return std::move(score_points(data, map, {calibration}, rows_in(rows, data.size()), run)[0]);
}

Diagnosis merge(const Data& data, const Matrix& map, const CheckOptions& options,
                const Calibration& calibration, const Matrix& scores, const RunOptions& run) {
  choose_k({calibration.k, calibration.sigma, calibration.scale}, data.size());
  Job job(data, map, run);
  require_whole(scores, job.size(), kPointSums);
  Diagnosis diagnosis = calibrated(calibration);
  conclude(job, options, scores, column_totals(scores), diagnosis);
  return diagnosis;
}

}  // namespace parts
}  // namespace truemap
