// Out-of-sample placing under the multiscale map's attraction, on the frozen map. Its repulsion is
// nearly even among a row's nearest, and is left out.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "model/placer.hpp"
#include "multiscale/rank_weights.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

class AttractingPlacer : public Placer {
 public:
  explicit AttractingPlacer(const Matrix& map) : map_(map) {}

  std::size_t neighbors_needed() const override { return kDefaultNeighbors; }

  void place(const NewRow& row, std::span<double> position) const override {
    const std::vector<Pull> pulls = pulls_on(row);
    // Between the two sides of a tear, a point would be near neither.
    const auto cost_at = [&](const Pull& start) { return cost(start.position, pulls); };
    std::ranges::copy(std::ranges::min_element(pulls, {}, cost_at)->position, position.begin());
    constexpr int kSteps = 20;
    std::vector<double> force(position.size());
    for (int step = 0; step < kSteps; ++step) move(position, pulls, force);
  }

 private:
  struct Pull {
    std::span<const double> position;
    double weight;
  };

  std::vector<Pull> pulls_on(const NewRow& row) const {
    std::vector<RankSample> samples;
    std::vector<Pull> pulls;
    const std::size_t count = std::min(row.nearest.size(), neighbors_needed());
    for (const Neighbor& neighbor : row.nearest.first(count)) {
      const auto position = map_.row(neighbor.row);
      // Duplicate rows were mapped as one point.
      if (!pulls.empty() && std::ranges::equal(pulls.back().position, position)) continue;
      const double farthest = row.nearest[count - 1].distance;
      samples.push_back({static_cast<float>(farthest > 0 ? neighbor.distance / farthest : 0)});
      pulls.push_back({position, 0});
    }
    std::vector<float> weights(samples.size());
    weigh_by_rank(samples, map_.rows, weights);
    // A fitted point also drew its nearest towards it. A new one has to go the whole way.
    constexpr double kSharpening = 1.5;
    for (std::size_t i = 0; i < pulls.size(); ++i)
      pulls[i].weight = std::pow(weights[i], kSharpening);
    return pulls;
  }

  static double cost(std::span<const double> position, std::span<const Pull> pulls) {
    double sum = 0;
    for (const Pull& pull : pulls) {
      sum += pull.weight * std::log1p(squared_gap(position, pull.position));
    }
    return sum;
  }

  /// A step of iteratively reweighted least squares, which never raises the cost.
  static void move(std::span<double> position, std::span<const Pull> pulls,
                   std::span<double> force) {
    std::ranges::fill(force, 0);
    double stiffness = 0;
    for (const Pull& pull : pulls) {
      const double spring = pull.weight / (1 + squared_gap(position, pull.position));
      stiffness += spring;
      for (std::size_t axis = 0; axis < position.size(); ++axis) {
        force[axis] += spring * (pull.position[axis] - position[axis]);
      }
    }
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      position[axis] += force[axis] / stiffness;
    }
  }

  const Matrix& map_;
};

}  // namespace

std::unique_ptr<Placer> attracting_placer(const Archive& archive, const ModelInfo& info) {
  // Beyond this, the distances to all other rows are lost in floats.
  constexpr double kFarthest = 1e12;
  if (const double factor = archive.positive("multiscale.far_factor"); factor > kFarthest) {
    throw InputError(
        fmt::format("a fitted row lies {:.0e} times farther out than the rest, too far to place "
                    "new rows among them; correct or remove it, and map again",
                    factor));
  }
  return std::make_unique<AttractingPlacer>(info.map.coordinates);
}

}  // namespace truemap
