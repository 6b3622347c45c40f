#include "io/number_header.hpp"

#include <algorithm>
#include <cmath>

#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

constexpr std::size_t kTooManyForChance = 8;

using Values = std::vector<double>;

Values values_in(const Record& record, const std::vector<std::size_t>& columns) {
  Values values;
  values.reserve(columns.size());
  for (const std::size_t column : columns) values.push_back(number_in(cell_at(record, column)));
  return values;
}

bool is_ordered(const Values& values) {
  bool rises = true;
  bool falls = true;
  for (std::size_t i = 1; i < values.size(); ++i) {
    rises = rises && values[i] > values[i - 1];
    falls = falls && values[i] < values[i - 1];
  }
  return rises || falls;
}

bool is_evenly_spaced(const Values& values) {
  constexpr double kRounding = 0.01;
  const double step = values[1] - values[0];
  for (std::size_t i = 2; i < values.size(); ++i) {
    if (!(std::abs(values[i] - values[i - 1] - step) < kRounding * std::abs(step))) return false;
  }
  return values.size() > 2;
}

/// How a first line's numbers compare with the rows below it.
struct Contrast {
  bool body_is_whole = true;
  bool all_lie_outside = true;
  bool order_is_rare = false;
  bool spacing_is_rare = false;
};

Contrast contrast_of(const Values& heads, std::span<const Record> body,
                     const std::vector<std::size_t>& columns) {
  Contrast contrast;
  std::vector<bool> has_lower(heads.size());
  std::vector<bool> has_higher(heads.size());
  std::size_t ordered = 0;
  std::size_t even = 0;
  for (const Record& record : body) {
    const Values values = values_in(record, columns);
    ordered += is_ordered(values) ? 1 : 0;
    even += is_evenly_spaced(values) ? 1 : 0;
    for (std::size_t i = 0; i < heads.size(); ++i) {
      contrast.body_is_whole = contrast.body_is_whole && !is_fraction(cell_at(record, columns[i]));
      if (values[i] <= heads[i]) has_lower[i] = true;
      if (values[i] >= heads[i]) has_higher[i] = true;
    }
  }
  has_higher.flip();
  contrast.all_lie_outside = has_lower == has_higher;
  contrast.order_is_rare = 2 * ordered < body.size();
  contrast.spacing_is_rare = 2 * even < body.size();
  return contrast;
}

}  // namespace

bool numbers_are_header(const Record& first, std::span<const Record> body,
                        const std::vector<std::size_t>& columns, bool may_ask,
                        std::vector<std::string>& notes) {
  const Values heads = values_in(first, columns);
  if (heads.size() < 2 || !is_ordered(heads)) return false;
  const auto counts_from = [&](std::size_t number) {
    return std::ranges::all_of(columns, [&](std::size_t column) {
      return cell_at(first, column) == std::to_string(number++);
    });
  };
  const Contrast contrast = contrast_of(heads, body, columns);
  const bool are_many = heads.size() >= kTooManyForChance;
  if (counts_from(0) && (!contrast.body_is_whole || are_many)) {
    notes.push_back(fmt::format(
        "Line {} counts from 0, so it is taken as the header; --no-header keeps it as a row.",
        first.line));
    return true;
  }
  if (!may_ask) return false;

  const bool are_whole = std::ranges::all_of(heads, [](double h) { return h == std::round(h); });
  const bool are_years =
      are_whole && std::ranges::min(heads) >= 1800 && std::ranges::max(heads) <= 2100;
  const bool alone_are_whole = are_whole && !contrast.body_is_whole;
  const bool alone_are_even = is_evenly_spaced(heads) && contrast.spacing_is_rare;
  const bool lie_apart = contrast.all_lie_outside && body.size() >= kTooManyForChance;
  if ((are_years && contrast.all_lie_outside) || (are_many && contrast.order_is_rare) ||
      (lie_apart && heads.size() > (alone_are_whole ? 2 : 3)) ||
      (alone_are_even && (alone_are_whole || heads.size() > 4))) {
    fail(
        "line {} holds {} numbers unlike those below it, and may be the header; give --header or "
        "--no-header",
        first.line, heads[1] > heads[0] ? "rising" : "falling");
  }
  if (counts_from(0) || counts_from(1) || alone_are_even || lie_apart || (are_many && are_whole)) {
    notes.push_back(fmt::format(
        "Line {} is taken as a row; if its numbers name the columns, give --header.", first.line));
  }
  return false;
}

}  // namespace truemap::io
