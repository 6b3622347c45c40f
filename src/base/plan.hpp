#pragma once

#include <optional>

#include "base/run.hpp"

namespace truemap {

/// Shares out work among steps by their expected times, from which comes `Progress::whole`. Within
/// a step, that follows the stage's fraction, or else another plan.
class Plan {
 public:
  enum class Of {
    Call,  ///< The steps are all that the call still does.
    Step,  ///< They make up the current step of another plan. Without one, they tell nothing.
  };

  /// `total` is the sum of the steps' costs, in any unit.
  Plan(Run& run, Of scope, double total);
  ~Plan();
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  /// Ends the last step, and begins one of this cost.
  void next(double cost);

 private:
  Run& run_;
  std::optional<Run::Step> shared_;
  double total_;
  double begun_ = 0;
};

}  // namespace truemap
