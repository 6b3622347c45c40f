// t-SNE's gradient descent with momentum. Each point's step is divided by the stiffness of its own
// links, which takes the place of a learning rate and of gains.

#include "multiscale/descent.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/buffer.hpp"
#include "multiscale/anchor.hpp"
#include "multiscale/repulsion.hpp"

namespace truemap {
namespace {

/// What the plan makes of one step.
struct Stage {
  Stage(const DescentPlan& plan, int step) {
    constexpr float kEarlyUntil = 0.3F;
    constexpr float kGrowingUntil = 0.65F;
    constexpr float kSettlingFrom = 0.9F;
    const float time = static_cast<float>(step) / static_cast<float>(plan.steps);
    const bool is_early = time < kEarlyUntil;
    exaggeration = plan.early_exaggeration * std::pow(plan.exaggeration / plan.early_exaggeration,
                                                      std::min(time / kEarlyUntil, 1.0F));
    // Tears close best while nothing holds the points back.
    anchor = plan.anchor * plan.exaggeration / exaggeration;
    momentum = time < kSettlingFrom ? 0.9F : 0.6F;
    if (is_early) momentum = 0.8F;
    growth = !is_early && time < kGrowingUntil ? plan.growth : 0;
    // The first steps move the points most.
    renews_tree = step % (step < 16 ? 2 : 8) == 0;
    renews_far_links = is_early || step % 4 == 0;
  }

  float exaggeration;
  float anchor;
  float momentum;
  float growth;
  bool renews_tree;
  bool renews_far_links;
};

template <std::size_t kAxes>
class Descent {
 public:
  Descent(const Affinities& affinities, const Positions& model, const Anchor& anchor,
          Positions& map, Run& run)
      : affinities_(affinities),
        run_(run),
        chunks_{map.size(), LinkMatrix::kRows},
        map_(map),
        model_(model),
        next_(map),
        linked_(map.values.size()),
        velocity_(map.values.size()),
        pushes_(map),
        far_pulls_(map.size() * kSums),
        anchor_(anchor),
        moments_(map, model) {}

  void step(const Stage& stage) {
    if (stage.renews_tree) repulsion_.emplace(map_, run_);
    const auto repulsion = static_cast<float>(static_cast<double>(map_.size()) /
                                              repulsion_->compute(map_, pushes_, run_));
    const Anchor::Force held = anchor_.force(moments_, stage.anchor);
    // Under exaggeration, data without clusters would shrink to a point.
    constexpr float kLeastDeviation = 0.5F;
    const float scale = std::max(1 + stage.growth, kLeastDeviation / held.deviation);
    std::ranges::copy(map_.values, linked_.data());
    std::vector<Moments> shares(chunks_.count());
    run_.parallel_for(chunks_.count(), [&](std::size_t chunk, std::size_t) {
      shares[chunk] = move(chunk, stage, repulsion, held, scale);
    });
    moments_ = {};
    for (const Moments& share : shares) moments_ += share;
    std::swap(map_, next_);
  }

 private:
  static constexpr std::size_t kSums = kAxes + 1;

  Moments move(std::size_t chunk, const Stage stage, float repulsion, const Anchor::Force held,
               float scale) {
    constexpr float kRate = 1.3F;
    constexpr float kLongestStep = 5;
    // Far links are stale between renewals, and would fling a point that has no other hold.
    constexpr float kLeastStiffness = 0.12F;
    const auto first = static_cast<Index>(chunks_.begin(chunk));
    std::array<float, LinkMatrix::kRows * kSums> near_pulls{};
    kernels::cauchy_attraction(kAxes, linked_.data(), first, affinities_.near.block(chunk),
                               near_pulls.data());
    float* far_pulls = &far_pulls_[first * kSums];
    if (stage.renews_far_links) {
      kernels::cauchy_attraction(kAxes, linked_.data(), first, affinities_.far.block(chunk),
                                 far_pulls);
    }
    Moments moments;
    for (std::size_t i = 0; i < chunks_.length(chunk); ++i) {
      const auto pull = [&](std::size_t sum) {
        return stage.exaggeration * (near_pulls[i * kSums + sum] + far_pulls[i * kSums + sum]);
      };
      const float stiffness = pull(kAxes) + stage.exaggeration * kLeastStiffness;
      for (std::size_t axis = 0; axis < kAxes; ++axis) {
        const std::size_t at = (first + i) * kAxes + axis;
        const float y = map_.values[at] - held.middle[axis];
        const float z = model_.values[at];
        const float force = pull(axis) + repulsion * pushes_.values[at] + held.to_model[axis] * z -
                            held.to_middle[axis] * y;
        const float velocity =
            stage.momentum * velocity_[at] + kRate * force / (stiffness + held.stiffness[axis]);
        velocity_[at] = std::min(std::max(velocity, -kLongestStep), kLongestStep);
        const float moved = scale * y + velocity_[at];
        next_.values[at] = moved;
        moments.add(axis, moved, z);
      }
    }
    return moments;
  }

  const Affinities& affinities_;
  Run& run_;
  Chunks chunks_;
  Positions& map_;
  const Positions& model_;
  Positions next_;
  /// The map again, in huge pages: links lead all over it, and would else miss the TLB.
  FloatBuffer linked_;
  std::vector<float> velocity_;
  Positions pushes_;
  std::vector<float> far_pulls_;
  std::optional<Repulsion> repulsion_;
  Anchor anchor_;
  Moments moments_;
};

template <std::size_t kAxes>
void run_descent(const Affinities& affinities, const Positions& model, const DescentPlan& plan,
                 Positions& map, Run& run) {
  Descent<kAxes> descent(affinities, model, Anchor(model, plan.thinnest), map, run);
  for (int step = 0; step < plan.steps; ++step) {
    run.report(static_cast<double>(step) / plan.steps);
    descent.step(Stage(plan, step));
  }
}

}  // namespace

void descend(const Affinities& affinities, const Positions& model, const DescentPlan& plan,
             Positions& map, Run& run) {
  (map.dimensions == 2 ? run_descent<2> : run_descent<3>)(affinities, model, plan, map, run);
}

}  // namespace truemap
