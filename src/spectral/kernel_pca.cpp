// Kernel PCA with a Gaussian (RBF) kernel, as classical scaling in its feature space.

#include "spectral/kernel_pca.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "base/spelling.hpp"
#include "base/statistics.hpp"
#include "kernels/gaussians.hpp"
#include "kernels/products.hpp"
#include "space/pair_sample.hpp"
#include "spectral/classical_scaling.hpp"
#include "spectral/unsolved.hpp"

namespace truemap {
namespace {

/// 1 less the kernel of each pair, which is the square of its `kernel_distance` over the bandwidth.
class KernelSquares {
 public:
  KernelSquares(const Distances& distances, double bandwidth, Run& run)
      : rows_{distances.size(), 16}, stride_(round_up(rows_.total, kernels::kStrip)), run_(run) {
    require_memory(static_cast<double>(rows_.total * stride_) * sizeof(float),
                   fmt::format("the kernel of {} rows", rows_.total));
    squares_ = FloatBuffer(rows_.total * stride_);
    const std::vector<Index> all = index_range(0, rows_.total);
    const auto columns = distances.columns(all);
    run.parallel_stage("Measuring pairs", rows_.count(), [&](std::size_t chunk, std::size_t) {
      float* tile = &squares_[rows_.begin(chunk) * stride_];
      columns->tile(rows_.of(all, chunk), 0, stride_, tile, stride_);
      kernels::saturate({tile, rows_.length(chunk) * stride_}, static_cast<float>(bandwidth));
    });
  }

  Matrix apply(const Matrix& block) const {
    const Chunks columns{rows_.total, 200};
    Matrix image(block.rows, block.cols);
    run_.parallel_for(rows_.count(), [&](std::size_t chunk, std::size_t) {
      const std::size_t top = rows_.begin(chunk);
      Matrix tile(rows_.length(chunk), columns.size);
      for (std::size_t part = 0; part < columns.count(); ++part) {
        for (std::size_t r = 0; r < tile.rows; ++r) {
          std::copy_n(squares_.data() + (top + r) * stride_ + columns.begin(part),
                      columns.length(part), &tile(r, 0));
        }
        kernels::add_product({tile.values.data(), tile.rows, columns.length(part), tile.cols, 1},
                             block.row(columns.begin(part)).data(), block.cols, &image(top, 0));
      }
    });
    return image;
  }

 private:
  Chunks rows_;
  std::size_t stride_;
  Run& run_;
  FloatBuffer squares_;
};

}  // namespace

double kernel_bandwidth(const Distances& distances, const MapOptions& options, Run& run) {
  // Beyond these, floats cannot hold the squared ratios, and the kernel's shape no longer changes.
  if (options.bandwidth) return std::clamp(*options.bandwidth / distances.unit(), 1e-30, 1e9);
  constexpr std::size_t kPairs = 20'000;
  std::vector<double> sample =
      exact_distances(distances, sample_pairs(distances.size(), kPairs, 0), run);
  std::erase(sample, 0);
  return std::max(std::sqrt(2.0) * median(std::move(sample), 1), 1e-30);
}

double kernel_distance(double distance, double bandwidth) {
  const double ratio = distance / bandwidth;
  return bandwidth * std::sqrt(-std::expm1(-ratio * ratio));
}

MapResult map_by_kernel_pca(const Space& space, const MapOptions& options, Run& run) {
  const Distances& distances = space.distances();
  const std::size_t size = distances.size();
  require_at_most(options.method, 20'000, "rows", size, "map a sample, and place the others");
  require_every_distance(options.method, distances);
  const double bandwidth = kernel_bandwidth(distances, options, run);
  const KernelSquares squares(distances, bandwidth, run);
  run.begin("Finding axes");
  Projection found;
  try {
    found = classical_scaling({size, [&](const Matrix& block) { return squares.apply(block); }}, 1,
                              static_cast<std::size_t>(options.dimensions), Accuracy::Result, run);
  } catch (const Unsolved&) {
    const double usual = kernel_bandwidth(distances, {}, run);
    if (bandwidth >= usual) throw;
    throw InputError(fmt::format(
        "{} {:g} is too narrow for this data: hardly any two rows are alike, so no axis stands "
        "out; raise it, or leave it to be chosen ({:.3g})",
        spelled("bandwidth"), bandwidth * distances.unit(), usual * distances.unit()));
  }
  // If no two rows are alike, the kernel is the identity, and each axis has a sum of squares of ½.
  const bool is_blind =
      sum_of_squares(found.coordinates) < 0.5001 * static_cast<double>(found.axes_used);
  multiply(found.coordinates, bandwidth * distances.unit());
  MapResult result{
      .coordinates = std::move(found.coordinates),
      .summary = fmt::format("Its Gaussian kernel has the bandwidth {:.6g}.",
                             options.bandwidth.value_or(bandwidth * distances.unit()))};
  if (found.axes_used < result.coordinates.cols) {
    result.notes.push_back(describe_unused_axes(found.axes_used, result.coordinates.cols));
  }
  if (options.bandwidth && is_blind && bandwidth < kernel_bandwidth(distances, {}, run)) {
    result.notes.emplace_back(
        "At this bandwidth no two rows are alike, so the map is arbitrary. Raise the bandwidth, or "
        "leave it to be chosen.");
  }
  return result;
}

}  // namespace truemap
