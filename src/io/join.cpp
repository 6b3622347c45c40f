#include "io/join.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "base/spelling.hpp"
#include "io/advice.hpp"
#include "io/cells.hpp"
#include "io/keys.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Texts = std::vector<std::string>;

std::string_view by_id_option() { return advice("--by-id", R"(match_by = "name")"); }

std::string_view by_position_option() {
  return advice("--by-position", R"(match_by = "position")");
}

bool counts_from(const Texts& ids, std::size_t number) {
  return std::ranges::all_of(ids, [&](const auto& id) { return id == std::to_string(number++); });
}

/// Ids that may be no more than a label, or the row numbers that pandas and R add by themselves.
bool is_doubtful(const Side& side) {
  return side.id_source == IdSource::Guessed || count_rows(side.ids);
}

bool are_numbers(const Texts& ids) { return std::ranges::all_of(ids, is_number); }

bool lacks_names(const Side& side) {
  return side.id_source == IdSource::None ||
         (side.id_source != IdSource::Stated && are_numbers(side.ids));
}

std::size_t count_shared(const Texts& ids, const Texts& others) {
  const std::unordered_set<std::string_view> theirs(others.begin(), others.end());
  return static_cast<std::size_t>(
      std::ranges::count_if(ids, [&](const auto& id) { return theirs.contains(id); }));
}

/// A guess among numbers counts only if it is wholly right.
bool has_ids(const Side& side, const Side& facing) {
  if (side.id_source != IdSource::Guessed || !are_numbers(side.ids)) {
    return side.id_source != IdSource::None;
  }
  return !facing.ids.empty() &&
         count_shared(facing.ids, side.ids) >= std::min(facing.rows, side.rows);
}

[[noreturn]] void refuse_repeat(std::string_view id, std::string_view where) {
  fail("the id {} comes twice in {}, so the rows cannot be joined by id; mend it, or {}", shown(id),
       where,
       spelled("give --by-position if both files have the same order",
               "pass its to_numpy() to join by position",
               R"(pass match_by = "position" if both have the same order)"));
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
    if (!rows_by_id.emplace(other[row], row).second)
      refuse_repeat(other[row], spelled("this file", "its index", "its row names"));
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

/// As they are, unless they are whole numbers that the two files spell differently.
Join join_by_own_ids(const Texts& data, const Texts& other) {
  const auto plain = [](Texts ids) {
    for (std::string& id : ids) id = std::string(whole_number(id).value_or(id));
    return ids;
  };
  if (data != other && count_shared(plain(data), plain(other)) > count_shared(data, other)) {
    return join_by_id(plain(data), plain(other), "id");
  }
  return join_by_id(data, other, "id");
}

std::optional<Join> join_by_key(const Side& data, const Side& other, bool by_id) {
  // Numbers that somebody called ids give way only to a key without a fault.
  const bool has_numbered_ids =
      by_id || (other.id_source == IdSource::Stated && are_numbers(other.ids));
  const std::optional<KeyPair> keys = find_shared_key(
      data, other, has_numbered_ids ? data.rows : std::min(data.rows, other.rows) / 2 + 1);
  if (!keys) return std::nullopt;
  const auto& [own, their] = *keys;
  const bool are_trusted = data.id_source == IdSource::Stated ||
                           other.id_source == IdSource::Stated ||
                           (by_id && !count_rows(data.ids) && !count_rows(other.ids));
  if (own.holds_numbers && !own.is_id && !their.is_id && are_trusted && !data.ids.empty() &&
      count_shared(data.ids, other.ids) == data.rows) {
    return std::nullopt;
  }
  Join join = join_by_id(own.values, their.values,
                         own.is_id && their.is_id ? "id" : shown((their.is_id ? own : their).name));
  if (!own.is_id && std::ranges::count(data.features, own.name) > 0) {
    join.notes.push_back(fmt::format(
        "It knows the rows by the data's column {}, which is also a feature; --id takes it out.",
        shown(own.name)));
  }
  return join;
}

/// A fresh index may number the rows as they once were, or only as they now stand.
std::string doubt_of_fresh_index(const Side& data, const Side& other, const Join& join) {
  const bool fits_by_position = other.rows == data.rows || other.rows == data.rows + data.dropped;
  const bool agrees = join.absent_ids.empty() && std::ranges::is_sorted(join.rows);
  if (!fits_by_position || agrees || other.id_source != IdSource::Index) return {};
  const bool is_own = count_rows(other.ids);
  if (!is_own && (data.id_source != IdSource::Index || !count_rows(data.ids))) return {};
  return fmt::format("{} ids only count the rows from {}, and {} run {}",
                     is_own ? "its" : "the data's", (is_own ? other : data).ids[0],
                     is_own ? "the data's" : "its own", listed((is_own ? data : other).ids, 3));
}

/// `join` rests on nothing but the order of the rows, and a column may speak against that.
Join questioned(Join join, const Side& data, const Side& other, bool by_id) {
  if (const auto keys = find_reordered_key(data, other)) {
    const auto& [own, their] = *keys;
    const auto words = [](const Key& key) {
      if (key.is_id) return std::string("ids");
      return key.name.empty() ? "default index" : "column " + shown(key.name);
    };
    const std::string remark = fmt::format(
        "its {} and the data's {} have the same values in another order", words(their), words(own));
    const auto is_telling = [](const Key& key) {
      return !key.holds_row_numbers || (key.is_id && !count_rows(key.values));
    };
    if (by_id || is_telling(own) || is_telling(their)) {
      join = join_by_id(own.values, their.values, words(their));
      if (!by_id) join.doubt = remark;
      return join;
    }
    join.notes.push_back(
        fmt::format("It is joined in the order of the rows, but {}; {} joins by that.", remark,
                    by_id_option()));
  }
  if (const auto name = find_reordered_column(data, other); name && !by_id) {
    fail(
        "its column {} has the values of the data's in another order, and there are no ids to join "
        "by; give both {}, or {} if the rows do have the same order",
        shown(*name), advice("files ids", "row names"), by_position_option());
  }
  return join;
}

Join join_by_position(std::string_view note) {
  Join join;
  if (!note.empty()) join.notes.emplace_back(note);
  return join;
}

}  // namespace

bool count_rows(const Texts& ids) { return counts_from(ids, 0) || counts_from(ids, 1); }

bool are_row_numbers(const Texts& ids) {
  const std::unordered_set<std::string_view> all(ids.begin(), ids.end());
  for (std::size_t number = 1; number < ids.size(); ++number) {
    if (!all.contains(std::to_string(number))) return false;
  }
  return all.contains("0") || all.contains(std::to_string(ids.size()));
}

Side side_of(const Table& table) {
  const auto& [ids, labels, categories, texts] = table.annotations;
  return {ids, table.id_source, table.rows(), labels, 0, table.id_column, table.keys, table.names};
}

Side side_of(const DataSet& set) {
  const auto& [ids, labels, categories, texts] = set.annotations;
  return {ids,      set.id_source,           set.rows(),
          labels,   set.dropped_rows.size(), set.id_column,
          set.keys, set.options.column_names};
}

Join find_join(const Side& data, const Side& other, const InputOptions& options) {
  if (options.by_position) return {};
  const bool are_apart = data.ids != other.ids && count_shared(data.ids, other.ids) == 0;
  if (lacks_names(data) || lacks_names(other) || are_apart) {
    if (auto keyed = join_by_key(data, other, options.by_id)) return std::move(*keyed);
  }
  if (!has_ids(data, other) || !has_ids(other, data)) {
    std::string_view note =
        options.by_id ? advice("It is joined by position, as --by-id needs ids in both files.",
                               "It is joined by position, as only one of the two has row names.")
                      : "";
    if (data.id_source == IdSource::None && are_row_numbers(other.ids) && !count_rows(other.ids)) {
      note =
          "Its ids are row numbers in another order, but the data has no ids, so it is joined by "
          "position; sort it by id if it was reordered.";
    }
    return questioned(join_by_position(note), data, other, options.by_id);
  }
  if (are_apart && (is_doubtful(data) || is_doubtful(other))) {
    const bool is_guess = other.id_source == IdSource::Guessed && lacks_names(data);
    const auto* note = is_guess ? "" : "It shares no id with the data, and is joined by position.";
    return questioned(join_by_position(note), data, other, options.by_id);
  }
  Join join = join_by_own_ids(data.ids, other.ids);
  const int unnamed = int{lacks_names(data)} + int{lacks_names(other)};
  if (unnamed > int{options.by_id} && count_rows(data.ids) && data.ids == other.ids) {
    return questioned(std::move(join), data, other, options.by_id);
  }
  if (!options.by_id) join.doubt = doubt_of_fresh_index(data, other, join);
  return join;
}

Join join_rows(const Side& data, const Side& other, const InputOptions& options) {
  Join join = find_join(data, other, options);
  if (!join.doubt.empty()) {
    fail("{}; give {} if both {} the same order, or {} if equal numbers mean the same row",
         join.doubt, by_position_option(), advice("files have", "have"), by_id_option());
  }
  return join;
}

std::string besides_empty_rows(std::size_t count) {
  if (count == 0) return {};
  return fmt::format(", besides {} of empty cells skipped as blank", counted(count, "row"));
}

}  // namespace truemap::io
