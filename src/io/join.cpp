#include "io/join.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Texts = std::vector<std::string>;

bool counts_from(const Texts& ids, std::size_t number) {
  return std::ranges::all_of(ids, [&](const auto& id) { return id == std::to_string(number++); });
}

bool count_rows(const Texts& ids) { return counts_from(ids, 0) || counts_from(ids, 1); }

/// Ids that may be no more than a label, or the row numbers that pandas and R add by themselves.
bool is_doubtful(const Side& side) {
  return side.id_source == IdSource::Guessed || count_rows(side.ids);
}

bool are_numbers(const Texts& ids) { return std::ranges::all_of(ids, is_number); }

bool lacks_names(const Side& side) {
  return side.id_source == IdSource::None ||
         (side.id_source == IdSource::Index && are_numbers(side.ids));
}

bool are_shuffled_row_numbers(const std::vector<std::string>& ids) {
  if (count_rows(ids)) return false;
  const std::unordered_set<std::string_view> all(ids.begin(), ids.end());
  for (std::size_t number = 1; number < ids.size(); ++number) {
    if (!all.contains(std::to_string(number))) return false;
  }
  return true;
}

[[noreturn]] void refuse_repeat(std::string_view id, std::string_view where) {
  fail(
      "the id {} comes twice in {}, so the rows cannot be joined by id; mend it, or give "
      "--by-position if both files have the same order",
      shown(id), where);
}

Join join_by_id(const Texts& data, const Texts& other, std::string means) {
  Join join{.is_by_id = true, .means = std::move(means)};
  if (data == other) {
    join.rows.resize(data.size());
    std::iota(join.rows.begin(), join.rows.end(), 0);
    return join;
  }
  std::unordered_map<std::string_view, std::size_t> rows_by_id;
  for (std::size_t row = 0; row < other.size(); ++row) {
    if (!rows_by_id.emplace(other[row], row).second) refuse_repeat(other[row], "this file");
  }
  std::vector<bool> is_joined(other.size());
  for (const std::string& id : data) {
    const auto found = rows_by_id.find(id);
    join.rows.push_back(found == rows_by_id.end() ? Join::kAbsent : found->second);
    if (found == rows_by_id.end()) {
      join.absent_ids.push_back(id);
    } else {
      if (is_joined[found->second]) refuse_repeat(id, "the data");
      is_joined[found->second] = true;
    }
  }
  for (std::size_t row = 0; row < other.size(); ++row) {
    if (!is_joined[row]) join.extra_ids.push_back(other[row]);
  }
  return join;
}

/// A column of text that tells all the rows apart, or nearly all.
struct Key {
  std::string_view name;  ///< Empty for the ids.
  const Texts* values;
  std::unordered_set<std::string_view> distinct;
};

std::vector<Key> keys_of(const Side& side) {
  constexpr std::size_t kMostKeys = 8;
  std::vector<Key> keys;
  const auto consider = [&](std::string_view name, const Texts& values) {
    if (keys.size() == kMostKeys || are_numbers(values)) return;
    Key key{name, &values, {values.begin(), values.end()}};
    const auto words = static_cast<std::size_t>(std::ranges::count_if(
        key.distinct, [](auto text) { return !is_number(text) && !is_missing(text); }));
    if (4 * words > 3 * values.size()) keys.push_back(std::move(key));
  };
  consider({}, side.ids);
  for (const LabelColumn& label : side.labels) consider(label.name, label.values);
  return keys;
}

/// By the two keys that share the most, if that is at least `fewest`.
std::optional<Join> join_by_key(const Side& data, const Side& other, std::size_t fewest) {
  const std::vector<Key> theirs = keys_of(other);
  if (theirs.empty()) return std::nullopt;
  const std::vector<Key> ours = keys_of(data);
  std::pair<const Key*, const Key*> best;
  std::pair<std::size_t, bool> most{0, false};
  for (const Key& own : ours) {
    for (const Key& their : theirs) {
      const auto shared = static_cast<std::size_t>(std::ranges::count_if(
          own.distinct, [&](auto text) { return their.distinct.contains(text); }));
      const std::pair fit{shared, own.name == their.name};
      if (shared < fewest || fit <= most) continue;
      most = fit;
      best = {&own, &their};
    }
  }
  if (best.first == nullptr) return std::nullopt;
  const std::string_view name = best.second->name.empty() ? best.first->name : best.second->name;
  return join_by_id(*best.first->values, *best.second->values, name.empty() ? "id" : shown(name));
}

/// A fresh index may number the rows as they once were, or only as they now stand.
void refuse_fresh_index(const Side& data, const Side& other, const Join& join) {
  const bool fits_by_position = other.rows == data.rows || other.rows == data.rows + data.dropped;
  const bool agrees = join.absent_ids.empty() && std::ranges::is_sorted(join.rows);
  if (!fits_by_position || agrees || other.id_source != IdSource::Index) return;
  const bool is_own = count_rows(other.ids);
  if (!is_own && (data.id_source != IdSource::Index || !count_rows(data.ids))) return;
  fail(
      "{} ids only count the rows from {}, and {} run {}; give --by-position if both files have "
      "the same order, or --by-id if equal numbers mean the same row",
      is_own ? "its" : "the data's", (is_own ? other : data).ids[0],
      is_own ? "the data's" : "this file's", listed((is_own ? data : other).ids, 3));
}

}  // namespace

Join join_rows(const Side& data, const Side& other, const InputOptions& options) {
  Join join;
  if (options.by_position) return join;
  if (lacks_names(data) || lacks_names(other)) {
    // Numbers that somebody called ids give way only to a key without a fault.
    const bool has_numbered_ids =
        options.by_id || (other.id_source == IdSource::Stated && are_numbers(other.ids));
    const std::size_t fewest =
        has_numbered_ids ? data.rows : std::min(data.rows, other.rows) / 2 + 1;
    if (auto keyed = join_by_key(data, other, fewest)) return std::move(*keyed);
  }
  if (other.id_source == IdSource::None || data.id_source == IdSource::None) {
    if (other.id_source != IdSource::None && are_shuffled_row_numbers(other.ids)) {
      join.notes.emplace_back(
          "Its ids are row numbers in another order, but the data has no ids, so it is joined by "
          "position; sort it by id if it was reordered.");
    } else if (options.by_id) {
      join.notes.emplace_back("It is joined by position, as --by-id needs ids in both files.");
    }
    return join;
  }
  if (data.ids != other.ids && (is_doubtful(data) || is_doubtful(other))) {
    const std::unordered_set<std::string_view> theirs(other.ids.begin(), other.ids.end());
    if (std::ranges::none_of(data.ids, [&](const auto& id) { return theirs.contains(id); })) {
      if (other.id_source != IdSource::Guessed) {
        join.notes.emplace_back("It shares no id with the data, and is joined by position.");
      }
      return join;
    }
  }
  join = join_by_id(data.ids, other.ids, "id");
  if (!options.by_id) refuse_fresh_index(data, other, join);
  return join;
}

std::string besides_empty_rows(std::size_t count) {
  if (count == 0) return {};
  return fmt::format(", besides {} of empty cells skipped as blank", counted(count, "row"));
}

}  // namespace truemap::io
