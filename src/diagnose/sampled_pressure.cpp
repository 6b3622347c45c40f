#include "diagnose/sampled_pressure.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "base/squared.hpp"
#include "kernels/scans.hpp"
#include "space/kd_tree.hpp"

namespace truemap {
namespace {

constexpr std::size_t kSharingASample = 128;
constexpr std::size_t kMostDrawn = 1024;
constexpr std::size_t kSampleStride = kMostDrawn + kWidestVector;

/// The distances in both spaces from the points of one block to its sample.
struct LocalSample {
  std::vector<KdTree::Range> near;
  std::vector<Index> drawn;
  std::vector<Neighbor> listed;
  FloatBuffer in_data = FloatBuffer(kSharingASample * kSampleStride, kUnknown);
  FloatBuffer in_map = FloatBuffer(kSharingASample * kSampleStride, kUnknown);
  std::vector<float> selected = std::vector<float>(kSampleStride + kWidestVector);
  std::vector<Index> places = std::vector<Index>(kSampleStride + kWidestVector);

  void measure(const Spaces& spaces, std::span<const Index> points) {
    spaces.data.columns(drawn)->tile(points, 0, kMostDrawn, in_data.data(), kSampleStride);
    spaces.map.columns(drawn)->tile(points, 0, kMostDrawn, in_map.data(), kSampleStride);
  }

  /// Σ (d − ratio · e)² over the sample's points with e from `low` to below `high`.
  double strain(std::size_t position, float low, float high, double ratio) {
    if (low >= high) return 0;
    const std::size_t start = position * kSampleStride;
    const std::size_t count = kernels::select_between({&in_map[start], kMostDrawn}, low, high,
                                                      selected.data(), places.data());
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
      sum += squared(in_data[start + places[i]] - ratio * selected[i]);
    }
    return sum;
  }
};

}  // namespace

void add_sampled_pressure(const Spaces& spaces, const Matrix& map, const ListsInMap& on_map,
                          const parts::Calibration& calibration, Matrix& sums, Run& run) {
  const double d_unit = spaces.data.unit();
  const double e_unit = spaces.map.unit() * calibration.scale;
  const auto radius = static_cast<float>(std::min(calibration.sigma / e_unit, 1e18));
  const Positions positions = narrowed(map, spaces.map.unit());
  KdTree tree(positions, kSharingASample, run);
  const std::size_t count = tree.blocks().count();
  tree.measure(positions, std::vector(count, radius), run);

  PerWorker<LocalSample> samples(run);
  const std::uint64_t seed = Random(run.seed(), map.rows + 2).bits();
  run.parallel_stage("Estimating pressures", count, [&](std::size_t block, std::size_t worker) {
    LocalSample& sample = samples.get(worker);
    Random random(seed, block);
    tree.find_near(block, sample.near);
    const double stands_for = tree.draw(sample.near, kMostDrawn, random, sample.drawn);
    const auto points = tree.points_of(block);
    sample.measure(spaces, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float from = sampled_from(on_map.of(points[i], sample.listed));
      const double pressure =
          stands_for * d_unit * d_unit * sample.strain(i, from, radius, e_unit / d_unit);
      sums(points[i], kFalsePressure) += pressure;
      sums(points[i], kEitherPressure) += pressure;
    }
  });
}

}  // namespace truemap
