#include "diagnose/point_sums.hpp"

#include <algorithm>
#include <utility>

#include "kernels/scans.hpp"

namespace truemap {
namespace {

void set_pressures(PointDistances& from_point, const Spaces& spaces,
                   const parts::Calibration& calibration, std::span<double> sums) {
  const double sigma = calibration.sigma;
  const double d_unit = spaces.data.unit();
  const double e_unit = spaces.map.unit() * calibration.scale;
  const auto near_in_data =
      from_point.data.within(sigma / d_unit, [&](double d) { return d * d_unit < sigma; });
  const auto near_in_map =
      from_point.map.within(sigma / e_unit, [&](double e) { return e * e_unit < sigma; });
  // Floats cannot hold the short distances of a point that lies far from the centre.
  const bool floats_do =
      std::max(spaces.data.tolerance(from_point.point).absolute * d_unit,
               spaces.map.tolerance(from_point.point).absolute * e_unit) < 1e-4 * sigma;
  const auto strain = [&](Index other) {
    const double d = floats_do ? from_point.d[other] : spaces.data.exact(from_point.point, other);
    const double e = floats_do ? from_point.e[other] : spaces.map.exact(from_point.point, other);
    const double error = d * d_unit - e * e_unit;
    return error * error;
  };

  double false_pressure = 0;
  for (const Index other : near_in_map) false_pressure += strain(other);
  double tear_pressure = 0;
  double tear_alone = 0;
  auto also_near = near_in_map.begin();
  for (const Index other : near_in_data) {
    tear_pressure += strain(other);
    while (also_near != near_in_map.end() && *also_near < other) ++also_near;
    if (also_near == near_in_map.end() || *also_near != other) tear_alone += strain(other);
  }
  sums[kFalsePressure] = false_pressure;
  sums[kTearPressure] = tear_pressure;
  sums[kEitherPressure] = false_pressure + tear_alone;
}

}  // namespace

void add_ranks(const RankedNeighbors& neighbors, Index k, std::span<double> sums) {
  for (const RankedPoint& neighbor : neighbors.map_neighbors) {
    sums[kFalseExcess] += std::max(neighbor.data_rank, k) - k;
  }
  for (const RankedPoint& neighbor : neighbors.true_neighbors) {
    sums[kTearExcess] += std::max(neighbor.map_rank, k) - k;
    sums[kKept] += neighbor.map_rank <= k ? 1 : 0;
  }
  // A point with fewer than k known distances has lost none of those that it lacks.
  sums[kKept] += static_cast<double>(k - neighbors.true_neighbors.size());
  sums[kTiedInData] = neighbors.tied_in_data ? 1 : 0;
  sums[kTiedInMap] = neighbors.tied_in_map ? 1 : 0;
}

/// Sammon's stress is a small difference of these sums where the map is good. So floats sum only
/// the residuals at a rough scale, and the sums are rebuilt from those in double precision.
void add_sammon(std::span<const float> d, const float* e, double weight, std::span<double> sums) {
  float some_d = 0;
  float some_e = 0;
  for (std::size_t j = 0; j < std::min<std::size_t>(d.size(), 8); ++j) {
    if (d[j] == kUnknown) continue;
    some_d += d[j];
    some_e += e[j];
  }
  const float rough = some_d < 1e3F * some_e ? some_d / some_e : 0;
  const auto [rr, re, ee] = kernels::sammon_sums(d, e, rough);
  const double sum_e = re + rough * ee;
  sums[kSumEEOverD] = weight * ee;
  sums[kSumE] = weight * sum_e;
  sums[kSumD] = weight * (rr + rough * (re + sum_e));
}

void keep_lists(Index point, RankedNeighbors neighbors, Diagnosis& diagnosis) {
  const auto k = static_cast<std::size_t>(diagnosis.k);
  neighbors.true_neighbors.resize(k, {point});
  neighbors.map_neighbors.resize(k, {point});
  std::ranges::copy(neighbors.true_neighbors, &diagnosis.true_neighbors[point * k]);
  std::ranges::copy(neighbors.map_neighbors, &diagnosis.map_neighbors[point * k]);
}

Matrix sum_points(const Spaces& spaces, std::span<const Index> points,
                  const parts::Calibration& calibration, const NeighborLists* nearest,
                  Diagnosis* lists, Run& run) {
  return std::move(sum_points_under(spaces, points, {&calibration, 1}, nearest, lists, run)[0]);
}

std::vector<Matrix> sum_points_under(const Spaces& spaces, std::span<const Index> points,
                                     std::span<const parts::Calibration> calibrations,
                                     const NeighborLists* nearest, Diagnosis* lists, Run& run) {
  const auto k = static_cast<Index>(calibrations[0].k);
  std::vector<Matrix> sums(calibrations.size(), Matrix(points.size(), kPointSums));
  for_each_point(spaces, points, "Checking", run,
                 [&](std::size_t position, PointDistances& from_point, std::size_t) {
                   from_point.compare_neighbors(
                       k, nearest == nullptr ? std::span<const Neighbor>()
                                             : nearest->of(from_point.point).first(k + 1));
                   const std::span<double> own = sums[0].row(position);
                   add_ranks(from_point, k, own);
                   const std::size_t later = from_point.point + 1;
                   add_sammon(from_point.d.subspan(later), from_point.e.data() + later, 1, own);
                   for (std::size_t i = 0; i < sums.size(); ++i) {
                     if (i > 0) std::ranges::copy(own, sums[i].row(position).begin());
                     set_pressures(from_point, spaces, calibrations[i], sums[i].row(position));
                   }
                   if (lists != nullptr) keep_lists(from_point.point, from_point, *lists);
                 });
  return sums;
}

}  // namespace truemap
