#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "base/run.hpp"

namespace truemap {

/// Gives the value at `point`, and writes its gradient. It is infinite where it is undefined.
using Objective = std::function<double(std::span<const double> point, std::span<double> gradient)>;

/// A descent has settled when ten steps gain less than `absolute_gain` plus `relative_gain` times
/// the value, or when the value is `low_enough`.
struct Stopping {
  int most_steps = 0;
  double absolute_gain = 0;
  double relative_gain = 0;
  double low_enough = std::numeric_limits<double>::lowest();
};

struct Descent {
  double value = 0;
  int steps = 0;
  bool settled = true;
};

/// Moves `point`, which must not be 0, downhill by L-BFGS, and reports its progress.
Descent minimize(const Objective& objective, std::vector<double>& point, const Stopping& stopping,
                 Run& run);

}  // namespace truemap
