#include "base/thresholds.hpp"

#include <utility>

namespace truemap {
namespace {

constinit Thresholds thresholds_in_force;

}  // namespace

const Thresholds& thresholds() { return thresholds_in_force; }

ScopedThresholds::ScopedThresholds(const Thresholds& lowered)
    : before_(std::exchange(thresholds_in_force, lowered)) {}

ScopedThresholds::~ScopedThresholds() { thresholds_in_force = before_; }

}  // namespace truemap
