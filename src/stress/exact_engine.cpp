// Minimises a weighted stress by stochastic gradient descent (SGD) a pivot at a time, as
// curvilinear component analysis does, and then by a Jacobi form of the SMACOF update, with
// momentum.

#include "stress/exact_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "base/squared.hpp"
#include "base/vectors.hpp"
#include "space/pair_sample.hpp"
#include "stress/pair_tiles.hpp"

namespace truemap {
namespace {

using kernels::kBlock;

constexpr float kNoWeight = 1e-6F;
// Turning a map takes the cube of its dimensions, and cannot be cancelled.
constexpr std::size_t kMostTurnedDimensions = 100;

struct Effort {
  int passes = 0;
  int relaxations = 0;
  /// Only Sammon's stress, whose weights do not move with the map, can tell which try is best.
  int tries = 1;
};

class ExactEngine {
 public:
  ExactEngine(const Distances& distances, std::span<const Index> points, const Schedule& schedule,
              std::span<const float> radii, const Matrix& map, Run& run)
      : distances_(distances),
        points_(points),
        schedule_(schedule),
        run_(run),
        dimensions_(map.cols),
        blocks_{points.size(), kBlock},
        tiles_(distances, points, run),
        positions_(blocks_.count() * block_size(), 0),
        radii_(blocks_.count() * kBlock, 0) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      radii_[i] = radii[points[i]];
      for (std::size_t axis = 0; axis < dimensions_; ++axis) {
        position(i, axis) = static_cast<float>(map(points[i], axis));
      }
    }
  }

  void run(const Effort& effort) {
    run_.begin("Mapping");
    const double rounds = effort.passes + effort.relaxations;
    Random random(run_.seed(), points_.size());
    for (int pass = 0; pass < effort.passes; ++pass) {
      double done = pass;
      for (const Index block : random.permutation(blocks_.count())) {
        run_.report(done / rounds);
        descend_from(block, done / effort.passes);
        done += 1 / static_cast<double>(blocks_.count());
      }
      recenter();
    }
    if (schedule_.weighting(1).data_share == 0) reseat_strays();
    FloatBuffer velocities(blocks_.count() * block_size(), 0);
    for (int step = 0; step < effort.relaxations; ++step) {
      run_.report((effort.passes + step) / rounds);
      relax(velocities);
    }
  }

  void write_to(Matrix& map) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      for (std::size_t axis = 0; axis < dimensions_; ++axis) {
        map(points_[i], axis) = position(i, axis);
      }
    }
  }

 private:
  std::size_t block_size() const { return dimensions_ * kBlock; }
  float* block(std::size_t number) { return positions_.data() + number * block_size(); }
  float& position(std::size_t i, std::size_t axis) {
    return block(i / kBlock)[axis * kBlock + i % kBlock];
  }

  /// The pivots first act on their own block, which gives each one's position at its turn. With
  /// those, all other blocks can go through the same turns side by side.
  void descend_from(std::size_t own, double time) {
    const kernels::Weighting weighting = schedule_.weighting(time);
    const float rate = schedule_.rate(time);
    const std::size_t count = blocks_.length(own);
    std::array<float, kBlock> radii{};
    for (std::size_t i = 0; i < count; ++i) {
      radii[i] = schedule_.radius(time, radii_[own * kBlock + i]);
    }
    std::vector<float> at_turn(block_size());
    kernels::descend(weighting, rate,
                     {dimensions_, count, block(own), radii.data(),
                      tiles_.tile(own, own, ThreadPool::kCaller), block(own)},
                     at_turn.data());
    // Neighbouring tiles go to one worker, which keeps its reads from memory in one stream.
    const Chunks runs{blocks_.count(), 2};
    run_.parallel_for(runs.count(), [&](std::size_t chunk, std::size_t worker) {
      for (std::size_t other = runs.begin(chunk); other < runs.end(chunk); ++other) {
        if (other == own) continue;
        kernels::descend(weighting, rate,
                         {dimensions_, count, at_turn.data(), radii.data(),
                          tiles_.tile(own, other, worker), block(other)});
      }
    });
  }

  /// The map drifts, and floats are finest near 0. A median keeps the bulk there, whatever lies far
  /// out.
  void recenter() {
    std::vector<double> sample(blocks_.length(0));
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = position(i, axis);
      const auto middle = static_cast<float>(quantile(sample, 0.5));
      for (std::size_t i = 0; i < points_.size(); ++i) position(i, axis) -= middle;
    }
  }

  /// The summed force on each point of a block, and then its summed weight.
  FloatBuffer sum_springs(std::size_t own, std::size_t worker) {
    const kernels::Weighting weighting = schedule_.weighting(1);
    FloatBuffer sums(block_size() + kBlock, 0);
    for (std::size_t other = 0; other < blocks_.count(); ++other) {
      if (worker == ThreadPool::kCaller) run_.poll();
      kernels::add_springs(
          weighting,
          {dimensions_, blocks_.length(other), block(other), radii_.data() + other * kBlock,
           tiles_.tile(other, own, worker), block(own)},
          radii_.data() + own * kBlock, sums.data());
    }
    return sums;
  }

  /// Where only map distances weigh, a point that is pushed out of reach of all others feels
  /// nothing, and the drifting map leaves it far behind. It starts again on its nearest true
  /// neighbour.
  void reseat_strays() {
    std::vector<float> weights(blocks_.count() * kBlock);
    run_.parallel_for(blocks_.count(), [&](std::size_t own, std::size_t worker) {
      std::copy_n(sum_springs(own, worker).data() + block_size(), kBlock, &weights[own * kBlock]);
    });
    std::vector<float> row(points_.size());
    for (std::size_t stray = 0; stray < points_.size(); ++stray) {
      if (weights[stray] > kNoWeight) continue;
      run_.poll();
      distances_.list(points_[stray], points_, row.data());
      for (std::size_t i = 0; i < row.size(); ++i)
        row[i] = weights[i] > kNoWeight ? row[i] : kUnknown;
      const auto nearest = static_cast<std::size_t>(std::ranges::min_element(row) - row.begin());
      for (std::size_t axis = 0; row[nearest] < radii_[stray] && axis < dimensions_; ++axis) {
        position(stray, axis) = position(nearest, axis);
      }
    }
  }

  /// Every point moves at once, by its summed force over its summed weight.
  void relax(FloatBuffer& velocities) {
    constexpr float kMomentum = 0.8F;
    run_.parallel_for(blocks_.count(), [&](std::size_t own, std::size_t worker) {
      const FloatBuffer sums = sum_springs(own, worker);
      for (std::size_t at = 0; at < block_size(); ++at) {
        const float weight = sums[block_size() + at % kBlock];
        float& velocity = velocities[own * block_size() + at];
        // A point that has lost its springs stops, or it would coast far out of the map.
        velocity = weight > kNoWeight ? kMomentum * velocity + sums[at] / weight : 0;
      }
    });
    for (std::size_t at = 0; at < blocks_.count() * block_size(); ++at) {
      positions_[at] += velocities[at];
    }
  }

  const Distances& distances_;
  std::span<const Index> points_;
  const Schedule& schedule_;
  Run& run_;
  std::size_t dimensions_;
  Chunks blocks_;
  PairTiles tiles_;
  FloatBuffer positions_;
  FloatBuffer radii_;
};

/// Small inputs need many passes, and can afford them.
Effort effort_for(std::size_t points, const Recipe& recipe) {
  const double size = static_cast<double>(points);
  const auto rounds = [&](double at_2000, double least, double most) {
    return static_cast<int>(std::clamp(at_2000 * 2000 / size, least, most));
  };
  if (recipe.weight == Weight::Inverse) {
    return {rounds(15, 5, 200), rounds(6, 2, 100),
            recipe.terms == Terms::Data ? rounds(0.4, 1, 8) : 1};
  }
  return {rounds(100, 24, 300), rounds(50, 16, 100)};
}

double sammon_error(const Distances& distances, const Matrix& map, const PairSample& sample) {
  double sum = 0;
  for (const auto& [first, second] : sample.pairs) {
    const double d = distances.exact(first, second);
    const double square = squared_gap(map.row(first), map.row(second));
    if (d > 0 && d < kUnknown) sum += squared(d - std::sqrt(square)) / d;
  }
  return sum;
}

}  // namespace

MapResult map_over_all_pairs(const Distances& distances, const Schedule& schedule,
                             std::span<const float> radii, const Matrix& start, Run& run) {
  const std::size_t size = distances.size();
  const Effort effort = effort_for(size, schedule.recipe());
  const PairSample judged = sample_pairs(size, effort.tries > 1 ? size * size : 0, run.seed());
  MapResult result;
  double least_stress = HUGE_VAL;
  Random random(run.seed(), 1);
  for (int attempt = 0; attempt < effort.tries; ++attempt) {
    const std::vector<Index> points = random.permutation(size);
    Matrix map = start;
    ExactEngine engine(distances, points, schedule, radii, map, run);
    engine.run(effort);
    engine.write_to(map);
    const double stress = sammon_error(distances, map, judged);
    if (attempt > 0 && stress >= least_stress) continue;
    least_stress = stress;
    result.coordinates = std::move(map);
  }
  // The descent lets the map turn; set back, maps of one data set can be compared by eye.
  if (start.cols <= kMostTurnedDimensions) result.coordinates = align(result.coordinates, start);
  result.summary = fmt::format(
      "Ran its schedule over all pairs: {} passes of pivot descent and {} steps of relaxation.",
      effort.passes, effort.relaxations);
  if (effort.tries > 1) {
    result.summary += fmt::format(" The best of {} tries was kept.", effort.tries);
  }
  return result;
}

}  // namespace truemap
