#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "kernels/distances.hpp"

/// The sum of two sparse rows is what both would give against a row of zeros, less twice an overlap
/// for each feature that both have. All of it is in double precision and within a lane, so a kernel
/// gives the very bits of a plain loop.
namespace truemap::kernels {

/// It is 0 if either value is.
template <Term kTerm>
double overlap_of(double a, double b) {
  if constexpr (kTerm == Term::Square) {
    return a * b;
  } else if constexpr (kTerm == Term::Absolute) {
    return std::max(std::min(a, b), 0.0) - std::min(std::max(a, b), 0.0);
  } else {
    return (a != 0 && b != 0 ? 0.5 : 0) * (a == b ? 2 : 1);
  }
}

/// A sum that has cancelled to less than this share of its parts must be taken by subtraction.
inline constexpr double kCancelledShare = 1e-5;

inline constexpr std::size_t kOverlapStrip = kStrip / 2;

struct OverlapRow {
  /// Its features that the columns hold densely, and its values there.
  std::span<const Index> slots;
  const double* values;
  double own;
  double centering;
  /// With each column, over the other features. The kernel leaves zeros.
  double* overlaps;
  /// Set by the kernel if it has written −1 for a sum that has cancelled.
  bool has_cancelled = false;
};

/// Points in strips of `kOverlapStrip`. A strip holds its points' first feature, then their second.
struct OverlapColumns {
  const double* values;
  std::size_t features;
  const double* own;
  /// Null where the metric centres no row.
  const double* centering;
  std::size_t strips;
};

/// `out[r * stride + c]` becomes the distance from `rows[r]` to the strips' point c.
void finish_overlaps(const Formula& formula, std::span<OverlapRow> rows,
                     const OverlapColumns& columns, float* out, std::size_t stride);
void finish_overlaps(const Formula& formula, std::span<OverlapRow> rows,
                     const OverlapColumns& columns, double* out, std::size_t stride);

/// How many of `row` come before its entry at `position`, by value and then by position.
std::size_t count_before(std::span<const double> row, std::size_t position);

}  // namespace truemap::kernels
