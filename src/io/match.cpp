#include "io/match.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "io/cells.hpp"
#include "io/join.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// pandas's default index names nothing, unless the other index holds the same numbers.
Side frame_side(const RowNames& own, const RowNames& other) {
  static const std::vector<std::string> kNone;
  const std::vector<std::string>& ids = own.annotations.ids;
  const std::vector<std::string>& theirs = other.annotations.ids;
  const bool is_automatic = own.index_name.empty() && !(own.holds_text && other.holds_text) &&
                            std::ranges::all_of(ids, is_number);
  const auto has_zero = [](const auto& names) { return std::ranges::count(names, "0") > 0; };
  const bool is_mute = is_automatic && count_rows(ids) && has_zero(ids) &&
                       !(are_row_numbers(theirs) && has_zero(theirs));
  const IdSource source = is_automatic ? IdSource::Index : IdSource::Stated;
  return {.ids = is_mute ? kNone : ids,
          .id_source = is_mute ? IdSource::None : source,
          .rows = ids.size(),
          .labels = own.annotations.labels,
          .id_column = own.index_name};
}

/// For points of a sample, the share of the sample that the map puts before their nearest. That
/// is uniform from 0 to 1 for a map in the wrong order.
double mean_rank_of_nearest(const std::vector<std::size_t>& nearest, const Matrix& map,
                            const std::vector<Index>& rows) {
  const auto gap = [&](std::size_t first, std::size_t second) {
    double sum = 0;
    for (std::size_t axis = 0; axis < map.cols; ++axis) {
      sum += std::pow(map(rows[first], axis) - map(rows[second], axis), 2);
    }
    return sum;
  };
  double before = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double reach = gap(i, nearest[i]);
    for (std::size_t j = 0; j < rows.size(); ++j) {
      if (j == i || j == nearest[i]) continue;
      if (gap(i, j) <= reach) before += gap(i, j) < reach ? 1 : 0.5;
    }
  }
  return before / static_cast<double>(rows.size() * (rows.size() - 2));
}

/// Nothing where neither order is clearly the better.
std::optional<bool> fits_by_name(const Data& data, const Matrix& map, const Match& match) {
  constexpr std::size_t kSample = 300;
  std::vector<Index> sample = Random(0).permutation(data.size());
  sample.resize(std::min(kSample, sample.size()));
  std::vector<std::size_t> nearest;
  std::vector<Index> named;
  for (const Index row : sample) {
    const auto found = std::ranges::min_element(sample, {}, [&](Index other) {
      const double distance = other == row ? NAN : data.distance(row, other);
      return std::isnan(distance) ? HUGE_VAL : distance;
    });
    nearest.push_back(static_cast<std::size_t>(found - sample.begin()));
    named.push_back(match.rows[row]);
  }
  const double by_name = mean_rank_of_nearest(nearest, map, named);
  const double by_position = mean_rank_of_nearest(nearest, map, sample);
  // Four standard errors of a mean of uniform values, of which mutual neighbours repeat some.
  const double margin = 4 / std::sqrt(8.0 * static_cast<double>(sample.size()));
  if (std::abs(by_name - by_position) >= margin) return by_name < by_position;
  return std::nullopt;
}

}  // namespace

Match match_rows(const RowNames& data, const RowNames& other, const std::string& what) {
  constexpr std::string_view kByPosition = "pass its to_numpy() to join by position";
  Join join;
  try {
    join = find_join(frame_side(data, other), frame_side(other, data), {});
  } catch (const InputError& error) {
    fail("{}: {}", what, error.what());
  }
  if (!join.absent_ids.empty()) {
    fail("the index of {} lacks {} of the data ({}): {}", what,
         counted(join.absent_ids.size(), "row"), listed(join.absent_ids), kByPosition);
  }
  Match match{{join.rows.begin(), join.rows.end()}};
  if (join.is_by_id && join.means != "id" && !std::ranges::is_sorted(join.rows)) {
    match.notes.push_back(
        fmt::format("The rows of {} are matched to the data's by {}.", what, join.means));
  }
  if (join.doubt.empty()) return match;
  match.is_likely = count_rows(data.annotations.ids) && !other.holds_text;
  if (match.is_likely) {
    match.doubt = fmt::format("The rows of {} are matched by its index, although {}; {}.", what,
                              join.doubt, kByPosition);
  } else {
    match.doubt = fmt::format(
        "{} may go by position or by name, as {}: {}, or give it the data's index with loc", what,
        join.doubt, kByPosition);
  }
  return match;
}

Match settled(const Data& data, const Matrix& evidence, Match match) {
  if (evidence.rows != data.size() || match.rows.size() != data.size())
    throw InputError(match.doubt);
  if (const std::optional<bool> by_name = fits_by_name(data, evidence, match)) {
    if (!*by_name) match.rows.clear();
  } else if (match.is_likely) {
    match.notes.push_back(match.doubt);
  } else {
    throw InputError(match.doubt);
  }
  match.doubt.clear();
  return match;
}

}  // namespace truemap::io
