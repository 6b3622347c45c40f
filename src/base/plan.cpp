#include "base/plan.hpp"

#include <algorithm>
#include <cmath>

namespace truemap {

Plan::Plan(Run& run, Of scope, double total)
    : run_(run),
      shared_(scope == Of::Call && !run.step_ ? Run::Step{0, 1} : run.step_),
      total_(total) {}

Plan::~Plan() {
  if (!shared_) return;
  run_.step_ = {shared_->end, shared_->end};
  run_.whole_ = shared_->end;
}

void Plan::next(double cost) {
  if (!shared_) return;
  const auto reached = [&] {
    return std::min(std::lerp(shared_->begin, shared_->end, begun_ / total_), shared_->end);
  };
  const double begin = reached();
  begun_ += cost;
  run_.step_ = {begin, reached()};
  run_.whole_ = std::max(run_.whole_.value_or(0), begin);
}

}  // namespace truemap
