#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.hpp"

namespace truemap {

/// Gives the value at `point`, and writes its gradient. It is infinite where it is undefined.
using Objective = std::function<double(std::span<const double> point, std::span<double> gradient)>;

/// A descent has converged when ten steps gain less than `absolute_gain` plus `relative_gain` times
/// the value, when the value is `low_enough`, or when only rounding keeps it from going on.
struct Stopping {
  int most_steps = 0;
  double absolute_gain = 0;
  double relative_gain = 0;
  double low_enough = std::numeric_limits<double>::lowest();
};

/// Why an iteration stopped.
enum class Termination { Converged, StepLimit, LineSearchFailed };

/// Adds a note unless the run converged. `trend` opens it, as in "The stress was still falling".
void note_termination(Termination termination, std::string_view trend,
                      std::vector<std::string>& notes);

struct Descent {
  double value = 0;
  int steps = 0;
  Termination termination = Termination::Converged;
};

/// Moves `point`, which must not be 0, downhill by L-BFGS, and reports its progress.
Descent minimize(const Objective& objective, std::vector<double>& point, const Stopping& stopping,
                 Run& run);

}  // namespace truemap
