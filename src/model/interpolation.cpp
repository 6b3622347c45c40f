// Out-of-sample placing by barycentric weights, as in locally linear embedding (LLE).

#include <algorithm>

#include "model/one_side.hpp"
#include "model/placer.hpp"
#include "spectral/small_tables.hpp"

namespace truemap {
namespace {

/// Finds the weights, summing to 1, by which the neighbours best rebuild the row, as locally linear
/// embedding does, and gives their positions the same weights.
class InterpolatingPlacer : public Placer {
 public:
  InterpolatingPlacer(const FittedRows& rows, const ModelInfo& info)
      : rows_(rows),
        map_(info.map.coordinates),
        squares_(info.metric == Metric::Euclidean || info.metric == Metric::Precomputed) {}

  std::size_t neighbors_needed() const override { return 2 * kVotingNeighbors; }

  void place(const NewRow& row, std::span<double> position) const override {
    std::vector<Neighbor> used;
    const Matrix products = inner_products(neighbors_on_one_side(row.nearest, map_), used);
    // A ridge in step with the nearest's distance leads smoothly to that row's own position.
    constexpr double kRidge = 0.03;
    const std::vector<double> weights =
        rebuilding_weights(products, kRidge * square_of(used[0].distance));
    std::ranges::fill(position, 0);
    for (std::size_t i = 0; i < used.size(); ++i) {
      for (std::size_t axis = 0; axis < map_.cols; ++axis) {
        position[axis] += weights[i] * map_(used[i].row, axis);
      }
    }
  }

 private:
  /// The other metrics, such as cosine and Manhattan, are themselves squares of Euclidean ones.
  double square_of(double distance) const { return squares_ ? distance * distance : distance; }

  /// Of the offsets from the row to its neighbours, in the lower triangle. A neighbour is used if
  /// its distances to all nearer ones are known.
  Matrix inner_products(const std::vector<Neighbor>& one_side, std::vector<Neighbor>& used) const {
    Matrix products(one_side.size(), one_side.size());
    for (const Neighbor& next : one_side) {
      const std::span<double> line = products.row(used.size());
      bool known = true;
      for (std::size_t i = 0; known && i < used.size(); ++i) {
        const double apart = rows_.between(next.row, used[i].row);
        known = apart < kUnknown;
        line[i] = (square_of(next.distance) + square_of(used[i].distance) - square_of(apart)) / 2;
      }
      if (!known) continue;
      line[used.size()] = square_of(next.distance);
      used.push_back(next);
    }
    Matrix kept(used.size(), used.size());
    for (std::size_t i = 0; i < used.size(); ++i) {
      std::ranges::copy(products.row(i).first(i + 1), kept.row(i).begin());
    }
    return kept;
  }

  const FittedRows& rows_;
  const Matrix& map_;
  bool squares_;
};

}  // namespace

std::unique_ptr<Placer> interpolating_placer(const FittedRows& rows, const ModelInfo& info) {
  return std::make_unique<InterpolatingPlacer>(rows, info);
}

}  // namespace truemap
