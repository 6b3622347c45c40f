#include <fmt/core.h>

#include <algorithm>

#include "truemap/verdict.hpp"

namespace truemap {

std::string percent_text(double share) {
  if (share > 0 && share < 0.01) return fmt::format("{:.1g}%", 100 * share);
  if (share > 0.99 && share < 1) return fmt::format("{:.1f}%", std::min(100 * share, 99.9));
  return fmt::format("{:.0f}%", 100 * share);
}

std::string number_text(double value) {
  return value >= 100 && value < 1e6 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string score_text(double score) {
  return fmt::format("{:.4f}", score < 1 ? std::min(score, 0.9999) : score);
}

}  // namespace truemap
