#include "truemap/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/machine.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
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

  std::vector<Index> rows_in(parts::RowRange range) const {
    if (range.begin > range.end || range.end > size()) {
      throw InputError(
          fmt::format("rows {} to {} are no range within {} rows", range.begin, range.end, size()));
    }
    return index_range(range.begin, range.end);
  }

  void require_whole(const Matrix& stacked, std::size_t columns) const {
    require_well_formed(stacked.view());
    if (stacked.rows == size() && stacked.cols == columns) return;
    throw InputError("the parts of the check do not add up to one row for each point");
  }

  Run run;
  std::unique_ptr<Distances> in_map;
  Spaces spaces;
};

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

SampledCalibration calibrate_estimates(Job& job, const CheckOptions& options,
                                       const ListsForEstimates& nearest,
                                       std::span<const Index> sample, std::size_t k) {
  const Matrix measures =
      measure_neighbors(job.spaces, index_range(0, job.size()), *nearest.lists, k, job.run);
  return nearest.are_exact ? SampledCalibration(calibrate(job.spaces, options, measures, job.run))
                           : calibrate_by_sample(job.spaces, options, measures, sample, job.run);
}

}  // namespace

Diagnosis check(const Data& data, const Matrix& map, const CheckOptions& options,
                const RunOptions& run) {
  const auto k = static_cast<std::size_t>(choose_k(options, data.size()));
  // The list itself, its measures and their median, and the two ranked lists.
  constexpr double kBytesPerNeighbor =
      sizeof(Neighbor) + 2 * (sizeof(double) + sizeof(RankedPoint));
  require_memory(static_cast<double>(data.size() * k) * kBytesPerNeighbor,
                 fmt::format("checking {} points with k = {}", data.size(), k));
  Job job(data, map, run);
  const std::size_t sampled = choose_sample(options, job.spaces.data);
  if (sampled == job.size()) return check_exactly(job, data.space(), options, k);

  std::vector<Index> sample = Random(job.run.seed(), sampled).permutation(job.size());
  sample.resize(sampled);
  const ListsForEstimates nearest = lists_in_data(data.space(), k, job.run);
  const SampledCalibration calibration = calibrate_estimates(job, options, nearest, sample, k);
  Diagnosis diagnosis = calibrated(calibration.best);
  for (const auto& [name, ends] :
       {std::pair("sigma", calibration.sigma), {"scale", calibration.scale}}) {
    if (ends.low < ends.high) diagnosis.intervals[name] = ends;
  }
  Diagnosis* lists = with_room_for_lists(diagnosis, options, job.size());
  Matrix sums =
      estimate_points(job.spaces, map, {*nearest.lists, lists_in_map(job.spaces.map, k, job.run)},
                      calibration.best, lists, job.run);
  const std::vector<Matrix> exact =
      sum_points_under(job.spaces, sample, calibration.plausible(), nullptr, lists, job.run);
  diagnosis.sampled_points = sampled;
  conclude(job, options, sums, correct_by_sample(sums, sample, exact, diagnosis), diagnosis);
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

Matrix survey_rows(const Data& data, const Matrix& map, const CheckOptions& options, RowRange rows,
                   const RunOptions& run) {
  const auto k = static_cast<std::size_t>(choose_k(options, data.size()));
  Job job(data, map, run);
  const std::vector<Index> points = job.rows_in(rows);
  return measure_neighbors(job.spaces, points, find_nearest(job.spaces.data, points, k, job.run), k,
                           job.run);
}

Calibration calibrate(const Data& data, const Matrix& map, const CheckOptions& options,
                      const Matrix& surveys, const RunOptions& run) {
  Job job(data, map, run);
  job.require_whole(surveys, static_cast<std::size_t>(choose_k(options, job.size())) + 1);
  return truemap::calibrate(job.spaces, options, surveys, job.run);
}

Matrix score_rows(const Data& data, const Matrix& map, const Calibration& calibration,
                  RowRange rows, const RunOptions& run) {
  choose_k({calibration.k, calibration.sigma, calibration.scale}, data.size());
  Job job(data, map, run);
  return sum_points(job.spaces, job.rows_in(rows), calibration, nullptr, nullptr, job.run);
}

Diagnosis merge(const Data& data, const Matrix& map, const CheckOptions& options,
                const Calibration& calibration, const Matrix& scores, const RunOptions& run) {
  choose_k({calibration.k, calibration.sigma, calibration.scale}, data.size());
  Job job(data, map, run);
  job.require_whole(scores, kPointSums);
  Diagnosis diagnosis = calibrated(calibration);
  conclude(job, options, scores, column_totals(scores), diagnosis);
  return diagnosis;
}

}  // namespace parts
}  // namespace truemap
