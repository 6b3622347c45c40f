#include "base/minimize.hpp"

#include <cmath>
#include <deque>
#include <optional>
#include <utility>

#include "base/vectors.hpp"

namespace truemap {
namespace {

struct Sounding {
  std::vector<double> point;
  std::vector<double> gradient;
  double value = 0;
};

Sounding sound(const Objective& objective, std::vector<double> point) {
  std::vector<double> gradient(point.size());
  const double value = objective(point, gradient);
  return {std::move(point), std::move(gradient), value};
}

std::vector<double> plus(std::vector<double> sum, double factor, std::span<const double> term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
  return sum;
}

/// The inverse Hessian that the last few steps imply.
class Curvature {
 public:
  void learn(const Sounding& from, const Sounding& to) {
    constexpr std::size_t kRemembered = 20;
    Step step{plus(to.point, -1, from.point), plus(to.gradient, -1, from.gradient)};
    step.product = dot(step.move, step.turn);
    // Where the ground curves down, a step would make the estimate point uphill.
    if (!(step.product > 1e-10 * dot(step.turn, step.turn))) return;
    steps_.push_back(std::move(step));
    if (steps_.size() > kRemembered) steps_.pop_front();
  }

  /// Newton's step, to be subtracted. The first moves the point by a twentieth of its length.
  std::vector<double> step_at(const Sounding& here) const {
    std::vector<double> step = here.gradient;
    std::vector<double> shares(steps_.size());
    for (std::size_t i = steps_.size(); i-- > 0;) {
      shares[i] = dot(steps_[i].move, step) / steps_[i].product;
      step = plus(std::move(step), -shares[i], steps_[i].turn);
    }
    const double scale = steps_.empty()
                             ? std::sqrt(dot(here.point, here.point) / dot(step, step)) / 20
                             : steps_.back().product / dot(steps_.back().turn, steps_.back().turn);
    for (double& value : step) value *= scale;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const double share = shares[i] - dot(steps_[i].turn, step) / steps_[i].product;
      step = plus(std::move(step), share, steps_[i].move);
    }
    return step;
  }

 private:
  struct Step {
    std::vector<double> move;
    std::vector<double> turn;
    double product = 0;
  };
  std::deque<Step> steps_;
};

/// Shortens `step` until it gains a fair part of what the slope promises.
std::optional<Sounding> backtrack(const Objective& objective, const Sounding& here,
                                  std::span<const double> step) {
  constexpr int kMostTries = 15;
  const double promise = dot(here.gradient, step);
  double share = 1;
  for (int tries = 0; tries < kMostTries && promise > 0; ++tries, share /= 3) {
    Sounding next = sound(objective, plus(here.point, -share, step));
    if (next.value < here.value - 1e-4 * share * promise) return next;
  }
  return std::nullopt;
}

}  // namespace

Descent minimize(const Objective& objective, std::vector<double>& point, const Stopping& stopping,
                 Run& run) {
  constexpr std::size_t kStepsJudged = 10;
  Sounding here = sound(objective, std::move(point));
  std::vector<double> values{here.value};
  const auto has_settled = [&] {
    if (here.value <= stopping.low_enough) return true;
    return values.size() > kStepsJudged &&
           values[values.size() - 1 - kStepsJudged] - here.value <
               stopping.absolute_gain + stopping.relative_gain * std::abs(here.value);
  };
  Curvature curvature;
  Descent descent;
  for (; !has_settled(); ++descent.steps) {
    if (descent.steps == stopping.most_steps) {
      descent.settled = false;
      break;
    }
    run.report(static_cast<double>(descent.steps) / stopping.most_steps);
    std::optional<Sounding> next = backtrack(objective, here, curvature.step_at(here));
    if (!next) break;
    curvature.learn(here, *next);
    here = std::move(*next);
    values.push_back(here.value);
  }
  point = std::move(here.point);
  descent.value = here.value;
  return descent;
}

}  // namespace truemap
