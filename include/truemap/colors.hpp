#pragma once

#include <cstdint>
#include <span>

#include "truemap/check.hpp"

/// The colours of a diagnosis, shared by every figure. Part of `truemap::truemap`.
namespace truemap {

/// In sRGB.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Color&) const = default;
};

/// How far below 1 a point's score is when its colour is full.
inline constexpr double kDefaultFaultRange = 0.1;

/// A point's trustworthiness or continuity as a level from 0 (faithful) to 1. The scale is
/// absolute, so that a perfect map is white and two maps compare.
double fault_level(double score, double range = kDefaultFaultRange);

/// The default range, unless each of these maps would have over a third of its points dark. Then
/// it is wide enough for 95% of the best one's points. A figure that uses another range must say
/// so.
double fitted_fault_range(std::span<const Diagnosis* const> diagnoses);

/// White is faithful, purple has false neighbours, green is torn and black is both: the scheme of
/// Lespinats and Aupetit's CheckViz. Levels are from 0 to 1.
Color two_way_color(double false_neighbor_level, double tear_level);

/// The pressure that is drawn black: the 99th percentile of both pressures in all of these maps.
/// It is never so low that the rounding errors of a perfect map would show.
double pressure_scale(std::span<const Diagnosis* const> diagnoses);

/// From 0 to 1, by the square root, since a pressure sums squared errors.
double pressure_level(double pressure, double scale);

/// From white at 0 to black at 1, in even steps of lightness.
Color gray_color(double level);

}  // namespace truemap
