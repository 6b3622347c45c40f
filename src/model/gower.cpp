// Out-of-sample classical scaling by Gower's formula, which is also the Nyström extension.

#include <algorithm>

#include "base/statistics.hpp"
#include "model/placer.hpp"
#include "spectral/axes.hpp"
#include "spectral/kernel_pca.hpp"
#include "spectral/small_cholesky.hpp"

namespace truemap {
namespace {

double under_kernel(double distance, std::optional<double> bandwidth) {
  return bandwidth ? kernel_distance(distance, *bandwidth) : distance;
}

/// Gower's formula is y = c − ½ (YᵀY)⁻¹ Yᵀ d², for the centred map Y. It holds for the fitted rows
/// too, so the distances of one of them stand in for the constant c, which would need all pairs.
class GowerPlacer : public Placer {
 public:
  GowerPlacer(const Archive& archive, const FittedRows& rows, const ModelInfo& info,
              std::optional<double> bandwidth)
      : unit_(rows.unit()),
        bandwidth_(bandwidth),
        map_(info.map.coordinates),
        origin_(archive.finite("gower.position", map_.cols)),
        distances_(archive.finite("gower.distances", map_.rows)),
        without_some_(interpolating_placer(rows, info)) {
    center(map_);
    multiply(map_, 1 / unit_);
    // Axes beyond the rows' count are 0.
    const std::size_t axes = std::min(map_.cols, map_.rows);
    Matrix products(axes, axes);
    for (std::size_t row = 0; row < map_.rows; ++row) {
      for (std::size_t a = 0; a < axes; ++a) {
        for (std::size_t b = 0; b <= a; ++b) products(a, b) += map_(row, a) * map_(row, b);
      }
    }
    // The ridge only keeps an axis of zeros at zero.
    factor_ = cholesky(std::move(products), 1e-100);
  }

  std::size_t neighbors_needed() const override { return without_some_->neighbors_needed(); }
  bool measures_every_row() const override { return true; }

  void place(const NewRow& row, std::span<double> position) const override {
    std::vector<float> distances(map_.rows);
    row.measure(index_range(0, map_.rows), distances.data());
    if (!factor_ || std::ranges::count(distances, kUnknown) > 0) {
      without_some_->place(row, position);
      return;
    }
    std::vector<double> shift(map_.cols);
    for (std::size_t other = 0; other < map_.rows; ++other) {
      const double distance = under_kernel(distances[other], bandwidth_);
      const double change = (distances_[other] * distances_[other] - distance * distance) / 2;
      for (std::size_t axis = 0; axis < map_.cols; ++axis)
        shift[axis] += change * map_(other, axis);
    }
    solve_factored(*factor_, std::span(shift).first(factor_->rows));
    for (std::size_t axis = 0; axis < map_.cols; ++axis) {
      position[axis] = origin_[axis] + shift[axis] * unit_;
    }
  }

 private:
  double unit_;
  std::optional<double> bandwidth_;
  Matrix map_;
  std::span<const double> origin_;
  std::span<const double> distances_;
  std::unique_ptr<Placer> without_some_;
  std::optional<Matrix> factor_;
};

}  // namespace

void store_gower(const Space& space, const Matrix& map, std::optional<double> bandwidth,
                 Archive& archive) {
  const Index origin = space.far_points().center;
  std::vector<double> distances(map.rows);
  for (Index row = 0; row < map.rows; ++row) {
    distances[row] = under_kernel(space.distances().exact(origin, row), bandwidth);
  }
  if (bandwidth) archive.put_one("kernel.bandwidth", *bandwidth);
  archive.put("gower.distances", std::move(distances));
  archive.put("gower.position", std::vector(map.row(origin).begin(), map.row(origin).end()));
}

std::unique_ptr<Placer> gower_placer(const Archive& archive, const FittedRows& rows,
                                     const ModelInfo& info, std::optional<double> bandwidth) {
  return std::make_unique<GowerPlacer>(archive, rows, info, bandwidth);
}

}  // namespace truemap
