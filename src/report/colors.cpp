#include "truemap/colors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/statistics.hpp"

namespace truemap {
namespace {

double unit_clamp(double value) { return std::clamp(value, 0.0, 1.0); }

double undo_lab_curve(double value) {
  constexpr double kKnee = 6.0 / 29;
  return value > kKnee ? value * value * value : 3 * kKnee * kKnee * (value - 4.0 / 29);
}

std::uint8_t encode_srgb(double linear) {
  const double encoded =
      linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::lround(255 * unit_clamp(encoded)));
}

// CIELab under the D65 white point.
Color from_lab(double lightness, double a, double b) {
  const double middle = (lightness + 16) / 116;
  const double x = 0.95047 * undo_lab_curve(middle + a / 500);
  const double y = undo_lab_curve(middle);
  const double z = 1.08883 * undo_lab_curve(middle - b / 200);
  return {encode_srgb(3.2404542 * x - 1.5371385 * y - 0.4985314 * z),
          encode_srgb(-0.9692660 * x + 1.8760108 * y + 0.0415560 * z),
          encode_srgb(0.0556434 * x - 0.2040259 * y + 1.0572252 * z)};
}

}  // namespace

double fault_level(double score, double range) { return unit_clamp((1 - score) / range); }

double fitted_fault_range(std::span<const Diagnosis* const> diagnoses) {
  constexpr double kSteps = 20;
  double range = 1;
  for (const Diagnosis* found : diagnoses) {
    std::vector<double> faults;
    std::size_t dark = 0;
    for (std::size_t i = 0; i < found->points.trustworthiness.size(); ++i) {
      const double trust = found->points.trustworthiness[i];
      const double continuity = found->points.continuity[i];
      faults.push_back(1 - std::min(trust, continuity));
      if (fault_level(trust) + fault_level(continuity) > 1) ++dark;
    }
    if (3 * dark <= faults.size()) return kDefaultFaultRange;
    range = std::min(range, std::ceil(kSteps * quantile(std::move(faults), 0.95)) / kSteps);
  }
  return diagnoses.empty() ? kDefaultFaultRange : std::max(range, kDefaultFaultRange);
}

Color two_way_color(double false_neighbor_level, double tear_level) {
  const double f = unit_clamp(false_neighbor_level);
  const double t = unit_clamp(tear_level);
  return from_lab(100 * std::pow(1 - (f + t) / 2, 1.5), 39 * (f - t), 26 * (t - f));
}

double pressure_scale(std::span<const Diagnosis* const> diagnoses) {
  std::vector<double> pressures;
  double least = std::numeric_limits<double>::min();
  for (const Diagnosis* found : diagnoses) {
    for (const auto* each :
         {&found->points.false_neighbor_pressure, &found->points.tear_pressure}) {
      pressures.insert(pressures.end(), each->begin(), each->end());
    }
    // The pressure of k neighbours that are each misplaced by a tenth of the radius.
    least = std::max(least, found->k * std::pow(found->sigma / 10, 2));
  }
  if (pressures.empty()) return least;
  const auto high = pressures.begin() + static_cast<std::ptrdiff_t>(pressures.size() * 99 / 100);
  std::ranges::nth_element(pressures, high);
  return std::max(*high, least);
}

double pressure_level(double pressure, double scale) {
  return std::sqrt(unit_clamp(pressure / scale));
}

Color gray_color(double level) { return from_lab(100 * (1 - unit_clamp(level)), 0, 0); }

}  // namespace truemap
