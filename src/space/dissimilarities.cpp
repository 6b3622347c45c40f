#include "space/dissimilarities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "truemap/error.hpp"

namespace truemap {
namespace {

// As shares of a typical distance: what printing with few digits, and what arithmetic, can leave.
constexpr double kRoundedAsymmetry = 1e-3;
constexpr double kRoundedZero = 1e-6;

/// How far the two entries of a pair are apart, as a share of their size. One unit in the last
/// printed digit is rounding too, unless the digits are so few that it is a real share.
double asymmetry_of(double above, double below, double typical) {
  constexpr double kCoarsestDigit = 0.05;
  const double gap = std::abs(above - below);
  const double share = gap / std::max({typical, above, below});
  const bool may_be_a_digit = share > kRoundedAsymmetry && share <= kCoarsestDigit;
  if (!may_be_a_digit) return share;
  const auto is_whole = [](double value) { return std::abs(value - std::round(value)) < 1e-3; };
  return is_whole(std::log10(gap)) && is_whole(above / gap) ? kRoundedAsymmetry : share;
}

struct Worst {
  double amount = 0;
  std::size_t row = 0;
  std::size_t column = 0;

  void consider(double candidate, std::size_t at_row, std::size_t at_column) {
    if (candidate > amount) *this = {candidate, at_row, at_column};
  }
};

struct Flaws {
  Worst asymmetry;
  Worst negative;
  Worst diagonal;
  bool one_sided = false;
  std::size_t missing_pairs = 0;
  std::vector<std::size_t> known;

  bool need_repair() const {
    return one_sided || asymmetry.amount > 0 || negative.amount > 0 || diagonal.amount > 0;
  }
};

double mean_magnitude(const DataView& view, Run& run) {
  double sum = 0;
  double count = 0;
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t, double value) {
      if (std::isnan(value) || value == 0) return;
      sum += std::abs(value);
      count += 1;
    });
  });
  return count > 0 ? sum / count : 1;
}

template <class T>
Flaws find_flaws(const MatrixView<T>& matrix, Run& run) {
  const double typical = mean_magnitude(matrix, run);
  Flaws flaws{.known = std::vector<std::size_t>(matrix.rows)};
  for_each_row(matrix, run, [&](std::size_t i) {
    flaws.diagonal.consider(std::abs(matrix(i, i)) / typical, i, i);
    flaws.one_sided = flaws.one_sided || std::isnan(matrix(i, i));
    for (std::size_t j = i + 1; j < matrix.rows; ++j) {
      const double above = matrix(i, j);
      const double below = matrix(j, i);
      if (std::isnan(above) && std::isnan(below)) {
        ++flaws.missing_pairs;
        continue;
      }
      ++flaws.known[i];
      ++flaws.known[j];
      flaws.one_sided = flaws.one_sided || std::isnan(above) || std::isnan(below);
      flaws.negative.consider(-above / typical, i, j);
      flaws.negative.consider(-below / typical, j, i);
      flaws.asymmetry.consider(asymmetry_of(above, below, typical), i, j);
    }
  });
  return flaws;
}

template <class T>
void refuse_flaws(const MatrixView<T>& matrix, const Flaws& flaws,
                  std::span<const std::string> names) {
  const auto name = [&](std::size_t row) { return name_place("row", row, names); };
  if (const auto [amount, i, j] = flaws.diagonal; amount > kRoundedZero) {
    throw InputError(fmt::format(
        "the diagonal must be 0, but the distance from {} to itself is {}; are these similarities?",
        name(i), matrix(i, j)));
  }
  if (const auto [amount, i, j] = flaws.negative; amount > kRoundedZero) {
    throw InputError(
        fmt::format("the distance from {} to {} is negative: {}", name(i), name(j), matrix(i, j)));
  }
  if (const auto [amount, i, j] = flaws.asymmetry; amount > kRoundedAsymmetry) {
    throw InputError(
        fmt::format("the matrix is not symmetric: the distance from {} to {} is {}, and back is {}",
                    name(i), name(j), matrix(i, j), matrix(j, i)));
  }
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    if (flaws.known[row] == 0) {
      throw InputError(fmt::format("every distance from {} is missing", name(row)));
    }
  }
}

Matrix repair(Matrix matrix, Run& run) {
  for_each_row(matrix.view(), run, [&](std::size_t i) {
    matrix(i, i) = 0;
    for (std::size_t j = i + 1; j < matrix.rows; ++j) {
      const double above = matrix(i, j);
      const double below = matrix(j, i);
      // fmin and fmax pass over one NaN, and std::max keeps one.
      const double mean = std::midpoint(std::fmin(above, below), std::fmax(above, below));
      matrix(i, j) = matrix(j, i) = std::max(mean, 0.0);
    }
  });
  return matrix;
}

template <class T>
Values clean(const MatrixView<T>& matrix, std::span<const std::string> names,
             std::vector<std::string>& notes, Run& run) {
  const Flaws flaws = find_flaws(matrix, run);
  refuse_flaws(matrix, flaws, names);
  if (flaws.asymmetry.amount > kRoundedZero) {
    notes.emplace_back("The matrix is asymmetric by rounding; its two halves were averaged.");
  }
  if (flaws.missing_pairs > 0) {
    notes.push_back(fmt::format(
        "Distances missing: {} of {}. They have no weight in the stress methods, and count in no "
        "score.",
        flaws.missing_pairs, matrix.rows * (matrix.rows - 1) / 2));
  }
  return flaws.need_repair() ? Values::owning(repair(to_dense(matrix), run)) : Values{matrix};
}

Values clean(const SparseView& /*matrix*/, std::span<const std::string> /*names*/,
             std::vector<std::string>& /*notes*/, Run& /*run*/) {
  throw InputError(
      "a sparse matrix of distances is ambiguous, as an absent entry may be 0 or missing; give a "
      "dense one, with NaN for missing pairs");
}

}  // namespace

Values clean_dissimilarities(const DataView& view, std::span<const std::string> names,
                             std::vector<std::string>& notes, Run& run) {
  if (row_count(view) != column_count(view)) {
    throw InputError(
        fmt::format("a matrix of distances must be square, but this has {} rows and {} columns",
                    row_count(view), column_count(view)));
  }
  return std::visit([&](const auto& matrix) { return clean(matrix, names, notes, run); }, view);
}

}  // namespace truemap
