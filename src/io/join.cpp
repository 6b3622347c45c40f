#include "io/join.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "io/words.hpp"

namespace truemap::io {
namespace {

bool counts_from(const std::vector<std::string>& ids, std::size_t number) {
  return std::ranges::all_of(ids, [&](const auto& id) { return id == std::to_string(number++); });
}

/// Ids that may be no more than a label, or the row numbers that pandas and R add by themselves.
bool is_doubtful(const Side& side) {
  return side.id_source == IdSource::Guessed || counts_from(side.ids, 0) ||
         counts_from(side.ids, 1);
}

bool are_shuffled_row_numbers(const std::vector<std::string>& ids) {
  if (counts_from(ids, 0) || counts_from(ids, 1)) return false;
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

using RowsById = std::unordered_map<std::string_view, std::size_t>;

Join join_by_id(const Side& data, const Side& other, const RowsById& rows_by_id) {
  Join join;
  join.is_by_id = true;
  std::vector<bool> is_joined(other.rows);
  for (const std::string& id : data.ids) {
    const auto found = rows_by_id.find(id);
    join.rows.push_back(found == rows_by_id.end() ? Join::kAbsent : found->second);
    if (found == rows_by_id.end()) {
      join.absent_ids.push_back(id);
    } else {
      if (is_joined[found->second]) refuse_repeat(id, "the data");
      is_joined[found->second] = true;
    }
  }
  for (std::size_t row = 0; row < other.rows; ++row) {
    if (!is_joined[row]) join.extra_ids.push_back(other.ids[row]);
  }
  if (counts_from(other.ids, 0) && !std::ranges::is_sorted(join.rows)) {
    join.notes.emplace_back(
        "Its ids count from 0 and reorder its rows; if they are only row numbers, give "
        "--by-position.");
  }
  return join;
}

}  // namespace

Join join_rows(const Side& data, const Side& other, bool by_position) {
  Join join;
  if (by_position || other.id_source == IdSource::None) return join;
  if (data.id_source == IdSource::None) {
    if (are_shuffled_row_numbers(other.ids)) {
      join.notes.emplace_back(
          "Its ids are row numbers in another order, but the data has no ids, so it is joined by "
          "position; sort it by id if it was reordered.");
    }
    return join;
  }
  if (data.ids == other.ids) {
    join.is_by_id = true;
    join.rows.resize(data.rows);
    std::iota(join.rows.begin(), join.rows.end(), 0);
    return join;
  }

  RowsById rows_by_id;
  const std::string* repeat = nullptr;
  for (std::size_t row = 0; row < other.rows; ++row) {
    if (!rows_by_id.emplace(other.ids[row], row).second) repeat = &other.ids[row];
  }
  if (std::ranges::none_of(data.ids, [&](const auto& id) { return rows_by_id.contains(id); }) &&
      (is_doubtful(data) || is_doubtful(other))) {
    if (other.id_source == IdSource::Stated) {
      join.notes.emplace_back("It shares no id with the data, and is joined by position.");
    }
    return join;
  }
  if (repeat != nullptr) refuse_repeat(*repeat, "this file");

  return join_by_id(data, other, rows_by_id);
}

}  // namespace truemap::io
