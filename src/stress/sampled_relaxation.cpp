// A Jacobi form of the SMACOF update, whose sums are estimated by stratified sampling in a k-d
// tree.

#include "stress/sampled_relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "stress/partition.hpp"

namespace truemap {
namespace {

using kernels::kBlock;
using Range = KdTree::Range;

/// Estimates the summed force and the summed weight on each point of a block.
class BlockForces {
 public:
  BlockForces(const Level& level, const Sweeps& sweeps, const Positions& positions)
      : level_(level),
        sweeps_(sweeps),
        positions_(positions),
        dimensions_(positions.dimensions),
        points_((dimensions_ + 1) * kBlock, 0),
        partners_((dimensions_ + 1) * kBlock, 0),
        // The kernel reads ahead.
        tile_(2 * kBlock * kBlock),
        sample_sums_((dimensions_ + 1) * kBlock),
        sums_((dimensions_ + 1) * kBlock) {}

  /// A block with one more coordinate, which has the weights.
  std::span<const float> estimate(const Partition& partition, std::size_t block, Random random) {
    std::ranges::fill(sums_, 0.0F);
    gather(partition, partition.tree.points_of(block), points_);
    partition.tree.find_near(block, near_);
    add_sample(partition, block, partition.tree.draw(near_, kBlock, random, drawn_));
    if (sweeps_.far_pairs_weigh) {
      add_sample(partition, block, draw_far(partition.tree.order(), random));
    }
    if (sweeps_.weighting.shape == Weight::Step && sweeps_.weighting.data_share > 0) {
      // Under F(min(d, e)) the sample has the neighbours that are near in the map as well.
      kernels::add_listed_springs(
          level_.springs(), {positions_.values.data(), dimensions_},
          partition.tree.points_of(block), sweeps_.gain * sweeps_.weighting.data_share,
          sweeps_.weighting.either ? level_.radii.data() : nullptr, sums_.data());
    }
    return sums_;
  }

 private:
  /// As a block, with the radii as one more coordinate.
  void gather(const Partition& partition, std::span<const Index> points, FloatBuffer& block) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t axis = 0; axis < dimensions_; ++axis) {
        block[axis * kBlock + i] = positions_.of(points[i])[axis];
      }
      block[dimensions_ * kBlock + i] = partition.radii[points[i]];
    }
  }

  /// Fills `drawn_`, and returns how many points one stands for.
  float draw_far(std::span<const Index> order, Random& random) {
    drawn_.clear();
    for (std::size_t share = 0; share < kBlock; ++share) {
      const std::size_t at = random.within_share(share, kBlock, order.size());
      const auto next = std::ranges::upper_bound(near_, at, {}, &Range::end);
      if (next == near_.end() || at < next->begin) drawn_.push_back(order[at]);
    }
    return static_cast<float>(order.size()) / static_cast<float>(kBlock);
  }

  void add_sample(const Partition& partition, std::size_t block, float stands_for) {
    if (drawn_.empty()) return;
    kernels::Weighting weighting = sweeps_.weighting;
    if (!sweeps_.far_pairs_weigh) {
      // The neighbours carry all of the data's term.
      stands_for *= weighting.either ? 1 : 1 - weighting.data_share;
      weighting = {.data_share = 0};
    }
    gather(partition, drawn_, partners_);
    partition.tile(drawn_, block, tile_.data());
    std::ranges::fill(sample_sums_, 0.0F);
    const std::size_t radii = dimensions_ * kBlock;
    kernels::add_springs(weighting,
                         {dimensions_, drawn_.size(), partners_.data(), partners_.data() + radii,
                          tile_.data(), points_.data()},
                         points_.data() + radii, sample_sums_.data());
    for (std::size_t at = 0; at < sums_.size(); ++at) sums_[at] += stands_for * sample_sums_[at];
  }

  const Level& level_;
  const Sweeps& sweeps_;
  const Positions& positions_;
  std::size_t dimensions_;
  std::vector<Range> near_;
  std::vector<Index> drawn_;
  FloatBuffer points_;
  FloatBuffer partners_;
  FloatBuffer tile_;
  std::vector<float> sample_sums_;
  std::vector<float> sums_;
};

/// Turns forces into steps.
class Stepper {
 public:
  Stepper(const Level& level, const Sweeps& sweeps, std::size_t dimensions)
      : level_(level),
        is_step_(sweeps.weighting.shape == Weight::Step),
        steps_{dimensions, std::vector<float>(level.radii.size() * dimensions)},
        usual_weights_(level.radii.size()) {}

  void plan(std::span<const Index> points, std::span<const float> sums) {
    constexpr float kMemory = 0.7F;
    // A longer step would carry a point past the others that asked for it.
    constexpr float kLongestInRadii = 0.25F;
    constexpr float kWeightless = 1e-6F;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float weight = sums[steps_.dimensions * kBlock + i];
      float& usual = usual_weights_[points[i]];
      usual = usual == 0 ? weight : std::lerp(weight, usual, kMemory);
      double square = 0;
      for (std::size_t axis = 0; is_step_ && axis < steps_.dimensions; ++axis) {
        square += std::pow(sums[axis * kBlock + i], 2);
      }
      const float restraint = square > 0 ? static_cast<float>(std::sqrt(square)) /
                                               (kLongestInRadii * level_.radii[points[i]])
                                         : 0;
      const float divisor = std::max({weight, usual, restraint, kWeightless});
      for (std::size_t axis = 0; axis < steps_.dimensions; ++axis) {
        steps_.of(points[i])[axis] = sums[axis * kBlock + i] / divisor;
      }
    }
  }

  void move(Positions& positions, float rate) const {
    std::ranges::transform(positions.values, steps_.values, positions.values.begin(),
                           [rate](float position, float step) { return position + rate * step; });
  }

 private:
  const Level& level_;
  bool is_step_;
  Positions steps_;
  /// A sample that happens to weigh little must not make for a long step.
  std::vector<float> usual_weights_;
};

}  // namespace

void relax_by_sampling(const Level& level, const Sweeps& sweeps, Positions& positions, Run& run) {
  constexpr int kSweepsOnOnePartition = 5;
  constexpr double kFirstRate = 1.3;
  Stepper stepper(level, sweeps, positions.dimensions);
  PerWorker<BlockForces> forces(run);
  std::optional<Partition> partition;
  Random seeds(run.seed(), positions.size());
  for (int sweep = 0; sweep < sweeps.count; ++sweep) {
    run.report(1.0 * sweep / sweeps.count);
    if (sweep % kSweepsOnOnePartition == 0) {
      partition.emplace(level, sweeps.weighting, positions, run);
    }
    KdTree& tree = partition->tree;
    tree.measure(positions, partition->reaches, run);
    const std::uint64_t seed = seeds.bits();
    run.parallel_for(tree.blocks().count(), [&](std::size_t block, std::size_t worker) {
      BlockForces& own = forces.get(worker, level, sweeps, positions);
      stepper.plan(tree.points_of(block), own.estimate(*partition, block, Random(seed, block)));
    });
    // The rate falls, so that the samples' noise averages out.
    const double time_left = 1 - (sweep + 0.5) / sweeps.count;
    stepper.move(positions, static_cast<float>(kFirstRate * std::pow(time_left, 0.6)));
  }
}

}  // namespace truemap
