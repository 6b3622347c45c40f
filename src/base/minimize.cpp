// L-BFGS, with a backtracking line search by Armijo's rule.

#include "base/minimize.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <utility>

#include "base/vectors.hpp"

namespace truemap {
namespace {

struct Evaluation {
  std::vector<double> point;
  std::vector<double> gradient;
  double value = 0;
};

Evaluation evaluate(const Objective& objective, std::vector<double> point) {
  std::vector<double> gradient(point.size());
  const double value = objective(point, gradient);
  return {std::move(point), std::move(gradient), value};
}

std::vector<double> plus(std::vector<double> sum, double factor, std::span<const double> term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
  return sum;
}

/// What the last few steps imply.
class InverseHessian {
 public:
  void update(const Evaluation& from, const Evaluation& to) {
    constexpr std::size_t kRemembered = 20;
    Correction pair{plus(to.point, -1, from.point), plus(to.gradient, -1, from.gradient)};
    pair.curvature = dot(pair.s, pair.y);
    // A negative curvature would make the estimate point uphill.
    if (!(pair.curvature > 1e-10 * dot(pair.y, pair.y))) return;
    pairs_.push_back(std::move(pair));
    if (pairs_.size() > kRemembered) pairs_.pop_front();
  }

  /// The quasi-Newton step by the two-loop recursion, to be subtracted. The first moves the point
  /// by a twentieth of its length.
  std::vector<double> step_at(const Evaluation& here) const {
    std::vector<double> step = here.gradient;
    std::vector<double> shares(pairs_.size());
    for (std::size_t i = pairs_.size(); i-- > 0;) {
      shares[i] = dot(pairs_[i].s, step) / pairs_[i].curvature;
      step = plus(std::move(step), -shares[i], pairs_[i].y);
    }
    const double scale = pairs_.empty()
                             ? std::sqrt(dot(here.point, here.point) / dot(step, step)) / 20
                             : pairs_.back().curvature / dot(pairs_.back().y, pairs_.back().y);
    for (double& value : step) value *= scale;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const double share = shares[i] - dot(pairs_[i].y, step) / pairs_[i].curvature;
      step = plus(std::move(step), share, pairs_[i].s);
    }
    return step;
  }

 private:
  struct Correction {
    std::vector<double> s;  ///< The change in the point,
    std::vector<double> y;  ///< and that in the gradient.
    double curvature = 0;
  };
  std::deque<Correction> pairs_;
};

struct LineSearch {
  std::optional<Evaluation> accepted;
  /// The share of the step at which the slope is 0, by the secant over all of it. At most 1.
  double share_to_minimum = 1;
};

/// Shortens `step` until it gains a fair part of what the slope promises.
LineSearch armijo_search(const Objective& objective, const Evaluation& here,
                         std::span<const double> step) {
  constexpr int kMostTries = 15;
  const double promise = dot(here.gradient, step);
  LineSearch search;
  double share = 1;
  for (int tries = 0; tries < kMostTries && promise > 0; ++tries, share /= 3) {
    Evaluation next = evaluate(objective, plus(here.point, -share, step));
    if (next.value < here.value - 1e-4 * share * promise) return {std::move(next)};
    if (tries > 0 || !std::isfinite(next.value)) continue;
    search.share_to_minimum = promise / std::max(promise, promise - dot(next.gradient, step));
  }
  return search;
}

/// Whether `share` of the step would gain no more than `tolerance` or rounding, or would move the
/// point by rounding alone. The gradients tell this long after the values have ceased to.
bool is_stationary(const Evaluation& here, std::span<const double> step, double share,
                   double tolerance) {
  // A sum of many terms is off by far more than its last place.
  constexpr double kRounding = 1e-13;
  if (!std::isfinite(here.value)) return false;
  return dot(here.gradient, here.gradient) == 0 ||
         share * std::sqrt(dot(step, step)) < kRounding * std::sqrt(dot(here.point, here.point)) ||
         share * std::abs(dot(here.gradient, step)) < tolerance + kRounding * std::abs(here.value);
}

}  // namespace

void note_termination(Termination termination, std::string_view trend,
                      std::vector<std::string>& notes) {
  if (termination == Termination::StepLimit) {
    notes.push_back(std::string(trend) + " at the last step.");
  } else if (termination == Termination::LineSearchFailed) {
    notes.emplace_back(
        "The fit stopped before it converged, as its line search found no better map.");
  }
}

Descent minimize(const Objective& objective, std::vector<double>& point, const Stopping& stopping,
                 Run& run) {
  constexpr std::size_t kStepsJudged = 10;
  Evaluation here = evaluate(objective, std::move(point));
  std::vector<double> values{here.value};
  const auto least_gain = [&] {
    return stopping.absolute_gain + stopping.relative_gain * std::abs(here.value);
  };
  const auto has_converged = [&] {
    if (here.value <= stopping.low_enough) return true;
    return values.size() > kStepsJudged &&
           values[values.size() - 1 - kStepsJudged] - here.value < least_gain();
  };
  InverseHessian hessian;
  Descent descent;
  for (; !has_converged(); ++descent.steps) {
    if (descent.steps == stopping.most_steps) {
      descent.termination = Termination::StepLimit;
      break;
    }
    run.report(static_cast<double>(descent.steps) / stopping.most_steps);
    const std::vector<double> step = hessian.step_at(here);
    auto [next, share] = armijo_search(objective, here, step);
    if (!next) {
      if (!is_stationary(here, step, share, least_gain() / kStepsJudged)) {
        descent.termination = Termination::LineSearchFailed;
      }
      break;
    }
    hessian.update(here, *next);
    here = std::move(*next);
    values.push_back(here.value);
  }
  point = std::move(here.point);
  descent.value = here.value;
  return descent;
}

}  // namespace truemap
