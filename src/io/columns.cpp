#include "io/columns.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "io/words.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

std::optional<std::size_t> find_column(const std::vector<std::string>& names,
                                       std::string_view wanted) {
  const auto named = std::ranges::find(names, wanted);
  if (named != names.end()) return static_cast<std::size_t>(named - names.begin());
  std::size_t number = 0;
  const char* const begin = wanted.data();
  const char* const end = begin + wanted.size();
  if (std::from_chars(begin, end, number).ptr != end) return std::nullopt;
  if (number < 1 || number > names.size()) return std::nullopt;
  return number - 1;
}

}  // namespace

bool is_index_name(std::string_view name) {
  constexpr std::array kNames{""sv,          "rownames"sv, "rowname"sv,          "row.names"sv,
                              "row_names"sv, "index"sv,    "_index"sv,           "idx"sv,
                              "...1"sv,      "#"sv,        "__index_level_0__"sv};
  const std::string lower = lower_case(name);
  return lower.starts_with("unnamed: 0") || std::ranges::find(kNames, lower) != kNames.end();
}

bool is_id_name(std::string_view name) {
  constexpr std::array kNames{"id"sv,   "sampleid"sv, "featureid"sv,  "cellid"sv,     "rowid"sv,
                              "uuid"sv, "barcode"sv,  "identifier"sv, "sample_name"sv};
  if (name.starts_with('#')) name.remove_prefix(1);
  const std::string lower = lower_case(name);
  if (std::ranges::find(kNames, lower) != kNames.end()) return true;
  if (name.size() < 3 || !lower.ends_with("id")) return false;
  const char before = name[name.size() - 3];
  const bool is_new_word = name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z';
  return is_new_word || "_-. "sv.find(before) != std::string_view::npos;
}

std::vector<std::string> numbered_names(std::size_t count) {
  std::vector<std::string> names;
  names.reserve(count);
  for (std::size_t number = 1; number <= count; ++number) names.push_back(std::to_string(number));
  return names;
}

std::vector<std::size_t> match_columns(const std::vector<std::string>& names,
                                       std::string_view wanted) {
  if (const auto column = find_column(names, wanted)) return {*column};
  std::vector<std::size_t> columns;
  if (wanted.ends_with('*')) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (names[column].starts_with(wanted.substr(0, wanted.size() - 1))) columns.push_back(column);
    }
    return columns;
  }
  std::size_t mark = wanted.find(':');
  // `2-5` counts columns even where they are named by numbers, as pandas names them from 0.
  const bool counts = mark == std::string_view::npos;
  if (counts) mark = wanted.find('-');
  if (mark == std::string_view::npos) return columns;
  const std::vector<std::string> ends = counts ? numbered_names(names.size()) : names;
  const auto first = find_column(ends, wanted.substr(0, mark));
  const auto last = find_column(ends, wanted.substr(mark + 1));
  if (!first || !last) return columns;
  for (std::size_t column = *first; column <= *last; ++column) columns.push_back(column);
  return columns;
}

std::vector<std::size_t> require_columns(const std::vector<std::string>& names,
                                         const std::vector<std::string>& wanted,
                                         std::string_view option) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::size_t> columns;
  std::vector<bool> is_taken(names.size());
  for (const std::string& one : wanted) {
    const std::vector<std::size_t> matches = match_columns(names, one);
    if (matches.empty()) {
      fail("there is no column {} for {}; the columns are {}", shown(one), option,
           listed(names, kMostListed));
    }
    for (const std::size_t column : matches) {
      if (!is_taken[column]) columns.push_back(column);
      is_taken[column] = true;
    }
  }
  return columns;
}

}  // namespace truemap::io
