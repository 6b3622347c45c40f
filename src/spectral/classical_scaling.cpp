// Classical multidimensional scaling (MDS), also known as principal coordinates analysis (PCoA).

#include "spectral/classical_scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "kernels/products.hpp"
#include "spectral/pca.hpp"

namespace truemap {
namespace {

constexpr std::size_t kTileRows = 32;
constexpr std::size_t kTileColumns = 512;

class SquaredDistances {
 public:
  SquaredDistances(const Distances& distances, std::span<const Index> points, Run& run)
      : columns_(distances.columns(points)),
        points_(points),
        rows_{points.size(), kTileRows},
        run_(run) {
    if (!distances.has_missing()) return;
    std::vector<double> sums(rows_.count());
    std::vector<double> counts(rows_.count());
    for_each_tile([&](std::size_t chunk, std::size_t, const kernels::LeftFactor& tile) {
      for (const double square : std::span(tile.values, tile.rows * tile.cols)) {
        sums[chunk] += square < kUnknown ? square : 0;
        counts[chunk] += square < kUnknown ? 1 : 0;
      }
    });
    const double others =
        std::accumulate(counts.begin(), counts.end(), 0.0) - static_cast<double>(points.size());
    if_missing_ = std::accumulate(sums.begin(), sums.end(), 0.0) / std::max(others, 1.0);
  }

  Matrix apply(const Matrix& block) const {
    Matrix image(block.rows, block.cols);
    for_each_tile([&](std::size_t chunk, std::size_t begin, const kernels::LeftFactor& tile) {
      kernels::add_product(tile, block.row(begin).data(), block.cols,
                           &image(rows_.begin(chunk), 0));
    });
    return image;
  }

 private:
  template <class Visit>
  void for_each_tile(Visit visit) const {
    run_.parallel_for(rows_.count(), [&](std::size_t chunk, std::size_t) {
      const auto rows = rows_.of(points_, chunk);
      FloatBuffer tile(kTileRows * kTileColumns);
      std::vector<double> squares(kTileRows * kTileColumns);
      for (std::size_t begin = 0; begin < points_.size(); begin += kTileColumns) {
        const std::size_t width = std::min(kTileColumns, points_.size() - begin);
        columns_->tile(rows, begin, round_up(width, kernels::kStrip), tile.data(), kTileColumns);
        for (std::size_t r = 0; r < rows.size(); ++r) {
          for (std::size_t c = 0; c < width; ++c) {
            const double distance = tile[r * kTileColumns + c];
            squares[r * width + c] = distance < kUnknown ? distance * distance : if_missing_;
          }
        }
        visit(chunk, begin, {squares.data(), rows.size(), width, width, 1});
      }
    });
  }

  std::unique_ptr<Columns> columns_;
  std::span<const Index> points_;
  Chunks rows_;
  Run& run_;

  double if_missing_ = kUnknown;
};

}  // namespace

Projection classical_scaling(const SymmetricOperator& squares, double unit, std::size_t count,
                             Accuracy accuracy, Run& run) {
  // −½ · J · D² · J · block, where J centres.
  const auto products = [&](Matrix block) {
    center(block);
    Matrix image = squares.apply(block);
    center(image);
    multiply(image, -0.5);
    return image;
  };
  const Eigenpairs pairs =
      top_eigenpairs({squares.size, products}, std::min(count, squares.size), accuracy, run);
  Projection projection{Matrix(squares.size, count), count_real_axes(pairs.values, kFloatRounding)};
  for (std::size_t axis = 0; axis < projection.axes_used; ++axis) {
    const double length = std::sqrt(pairs.values[axis]) * unit;
    for (std::size_t row = 0; row < squares.size; ++row) {
      projection.coordinates(row, axis) = pairs.vectors(row, axis) * length;
    }
  }
  orient_axes(projection.coordinates);
  return projection;
}

Projection classical_scaling(const Distances& distances, std::span<const Index> points,
                             std::size_t count, Accuracy accuracy, Run& run) {
  const SquaredDistances squares(distances, points, run);
  const auto apply = [&](const Matrix& block) { return squares.apply(block); };
  return classical_scaling({points.size(), apply}, distances.unit(), count, accuracy, run);
}

Projection classical_scaling(const Space& space, std::size_t count, Accuracy accuracy, Run& run) {
  if (space.is_euclidean()) {
    return principal_components(space.values(), space.columns(), count, accuracy, run);
  }
  const Distances& distances = space.distances();
  return classical_scaling(distances, index_range(0, distances.size()), count, accuracy, run);
}

}  // namespace truemap
