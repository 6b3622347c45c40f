#include "io/keys.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Distinct = std::unordered_set<std::string_view>;

Distinct distinct_in(const std::vector<std::string>& values) {
  return {values.begin(), values.end()};
}

std::optional<Key> as_key(std::string_view name, const std::vector<std::string>& values) {
  const Distinct distinct = distinct_in(values);
  const auto are_most = [&](auto test) {
    return 4 * static_cast<std::size_t>(std::ranges::count_if(distinct, test)) > 3 * values.size();
  };
  if (are_most([](auto text) { return !is_number(text) && !is_missing(text); })) {
    return Key{.name = name, .values = values, .is_distinct = distinct.size() == values.size()};
  }
  if (!are_most([](auto text) { return whole_number(text).has_value(); })) return std::nullopt;
  Key key{.name = name, .holds_numbers = true, .holds_row_numbers = are_row_numbers(values)};
  for (const std::string& text : values) key.values.emplace_back(whole_number(text).value_or(text));
  key.is_distinct = distinct_in(key.values).size() == values.size();
  return key;
}

std::vector<Key> keys_of(const Side& side) {
  constexpr std::size_t kMostKeys = 24;
  std::vector<Key> keys;
  if (auto key = as_key(side.id_column, side.ids)) keys.emplace_back(std::move(*key)).is_id = true;
  for (const auto columns : {side.labels, side.keys}) {
    for (const LabelColumn& column : columns) {
      if (keys.size() == kMostKeys) return keys;
      if (auto key = as_key(column.name, column.values)) keys.push_back(std::move(*key));
    }
  }
  return keys;
}

bool have_one_name(std::string_view first, std::string_view second) {
  return !first.empty() && lower_case(first) == lower_case(second);
}

bool is_ranking_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(std::array{"rank", "order", "position"}, [&](const char* word) {
    return lower.find(word) != std::string::npos;
  });
}

/// Columns of numbers overlap by chance, so one must lie wholly in the other. Any two rankings do.
bool may_pair(const Key& own, const Key& their, std::size_t shared) {
  if (!own.holds_numbers && !their.holds_numbers) return true;
  if ((own.is_id && their.is_id) || !own.is_distinct || !their.is_distinct ||
      shared < std::min(own.values.size(), their.values.size())) {
    return false;
  }
  const bool may_be_ranking = own.holds_row_numbers || their.holds_row_numbers;
  if (have_one_name(own.name, their.name)) return !may_be_ranking || !is_ranking_name(own.name);
  return (own.is_id || their.is_id) && !may_be_ranking;
}

/// Whether `whole` has the values of `part`, but not in their order.
bool is_reordering(const std::vector<std::string>& part, const std::vector<std::string>& whole) {
  auto at = part.begin();
  for (const std::string& value : whole) {
    if (at != part.end() && *at == value) ++at;
  }
  if (at == part.end()) return false;
  const auto sorted = [](const std::vector<std::string>& values) {
    std::vector<std::string_view> views(values.begin(), values.end());
    std::ranges::sort(views);
    return views;
  };
  return std::ranges::includes(sorted(whole), sorted(part));
}

bool fit_by_position(const Side& data, const Side& other) {
  return other.rows == data.rows || other.rows == data.rows + data.dropped;
}

}  // namespace

std::optional<std::string_view> whole_number(std::string_view cell) {
  if (cell.ends_with(".0")) cell.remove_suffix(2);
  const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return cell.substr(std::min(cell.find_first_not_of('0'), cell.size() - 1));
}

bool is_key(const std::vector<std::string>& values) { return as_key({}, values).has_value(); }

std::optional<KeyPair> find_shared_key(const Side& data, const Side& other, std::size_t fewest) {
  const std::vector<Key> theirs = keys_of(other);
  if (theirs.empty()) return std::nullopt;
  const std::vector<Key> ours = keys_of(data);
  std::vector<Distinct> our_values;
  our_values.reserve(ours.size());
  for (const Key& own : ours) our_values.push_back(distinct_in(own.values));
  std::pair<const Key*, const Key*> best;
  std::tuple<std::size_t, bool, bool> most{0, false, false};
  for (const Key& their : theirs) {
    const Distinct their_values = distinct_in(their.values);
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const auto shared = static_cast<std::size_t>(std::ranges::count_if(
          our_values[i], [&](auto text) { return their_values.contains(text); }));
      const std::tuple fit{shared, !their.holds_numbers, have_one_name(ours[i].name, their.name)};
      if (shared < fewest || fit <= most || !may_pair(ours[i], their, shared)) continue;
      most = fit;
      best = {&ours[i], &their};
    }
  }
  if (best.first == nullptr) return std::nullopt;
  return KeyPair{*best.first, *best.second};
}

std::optional<KeyPair> find_reordered_key(const Side& data, const Side& other) {
  if (!fit_by_position(data, other)) return std::nullopt;
  const std::vector<Key> theirs = keys_of(other);
  if (theirs.empty()) return std::nullopt;
  for (const Key& own : keys_of(data)) {
    for (const Key& their : theirs) {
      const auto is_ranking = [](const Key& key, const Side& side) {
        return !key.is_id && key.holds_row_numbers &&
               std::ranges::count(side.features, key.name) > 0;
      };
      if (!(own.is_id && their.is_id) && own.is_distinct && their.is_distinct &&
          !is_ranking(own, data) && !is_ranking(their, other) &&
          is_reordering(own.values, their.values)) {
        return KeyPair{own, their};
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_reordered_column(const Side& data, const Side& other) {
  if (!fit_by_position(data, other)) return std::nullopt;
  const auto columns_of = [](const Side& side) {
    std::vector<const LabelColumn*> all;
    for (const auto columns : {side.labels, side.keys}) {
      for (const LabelColumn& column : columns) all.push_back(&column);
    }
    return all;
  };
  for (const LabelColumn* own : columns_of(data)) {
    for (const LabelColumn* their : columns_of(other)) {
      if (have_one_name(own->name, their->name) && !is_ranking_name(own->name) &&
          is_reordering(own->values, their->values)) {
        return own->name;
      }
    }
  }
  return std::nullopt;
}

}  // namespace truemap::io
