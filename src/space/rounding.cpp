#include "space/rounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "truemap/error.hpp"

namespace truemap {
namespace {

// As shares of the value. The first allows for long sums, and for text with 15 digits. Floats have
// too few digits to spare more than three bits.
constexpr double kDoubleError = 0x1p-45;
constexpr double kSingleError = 0x1p-20;

bool fits_in_bits(double value, int bits) {
  int exponent = 0;
  const double digits = std::ldexp(std::frexp(value, &exponent), bits);
  return digits == std::floor(digits);
}

bool is_exact_count(double value) { return std::abs(value) < 0x1p53 && value == std::floor(value); }

/// What is left of a difference that should be 0 is tiny and has few bits. A measurement in a large
/// unit is tiny too, but has all its bits.
bool is_left_by_cancelling(double least, double most, double largest_value) {
  constexpr int kFewBits = 8;
  constexpr double kTiny = 0x1p-30;
  return least < most && std::max(most, -least) <= std::min(kTiny, kDoubleError * largest_value) &&
         fits_in_bits(least, kFewBits) && fits_in_bits(most, kFewBits);
}

}  // namespace

bool is_rounding_error(double least, double most) {
  constexpr int kSingleBits = 24;
  if (!(least < most) || !std::isfinite(most - least)) return false;
  if (is_exact_count(least) && is_exact_count(most)) return false;
  const bool is_single = fits_in_bits(least, kSingleBits) && fits_in_bits(most, kSingleBits);
  return most - least <= (is_single ? kSingleError : kDoubleError) * std::max(most, -least);
}

std::vector<std::size_t> settle_rounding(ColumnStatistics& columns) {
  const double largest_value = columns.magnitude();
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < columns.mean.size(); ++slot) {
    if (is_left_by_cancelling(columns.least[slot], columns.most[slot], largest_value)) {
      columns.mean[slot] = 0;
    } else if (!is_rounding_error(columns.least[slot], columns.most[slot])) {
      continue;
    }
    columns.deviation[slot] = 0;
    slots.push_back(slot);
  }
  return slots;
}

void require_directions(const DataView& view, Metric metric, double centered_size,
                        std::span<const std::string> row_names, Run& run) {
  if (metric != Metric::Correlation && (metric != Metric::Cosine || centered_size == 0)) return;
  for_each_row(view, run, [&](std::size_t row) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    std::size_t stored = 0;
    for_each_cell(view, row, [&](std::size_t, double value) {
      least = std::min(least, value);
      most = std::max(most, value);
      ++stored;
    });
    if (stored < column_count(view) || metric == Metric::Cosine) {
      least = std::min(least, 0.0);
      most = std::max(most, 0.0);
    }
    const bool is_flat = least < most && most - least <= kDoubleError * centered_size;
    if (!is_flat && !is_rounding_error(least, most)) return;
    throw InputError(fmt::format(
        "the {} distance is undefined for {}, whose values are all {} but for rounding error{}",
        name_of(metric), name_place("row", row, row_names),
        metric == Metric::Cosine ? "0" : "equal",
        centered_size > 0 ? " once the columns are centred" : ""));
  });
}

}  // namespace truemap
