#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/join.hpp"

namespace truemap::io {

/// A column that tells all the rows apart, or nearly all. Whole numbers are in their plainest form.
struct Key {
  std::string_view name;
  std::vector<std::string> values;
  bool is_id = false;
  bool holds_numbers = false;
  /// As they were written: `001` is a name.
  bool holds_row_numbers = false;
  bool is_distinct = false;
};

bool is_key(const std::vector<std::string>& values);

struct KeyPair {
  Key data;
  Key other;
};

/// The two keys that share the most values, if that is at least `fewest`. Ids that are numbers are
/// never paired with each other.
std::optional<KeyPair> find_shared_key(const Side& data, const Side& other, std::size_t fewest);

/// Two keys, not both ids, with the same values in another order. That is too little to join by
/// unasked, as one may be a ranking, or refer to other rows.
std::optional<KeyPair> find_reordered_key(const Side& data, const Side& other);

/// The name of a column that has the same values in both tables, but in another order.
std::optional<std::string> find_reordered_column(const Side& data, const Side& other);

/// `7` for `007` and `7.0`, as spreadsheets and pandas respell ids. Nothing for any other cell.
std::optional<std::string_view> whole_number(std::string_view cell);

}  // namespace truemap::io
