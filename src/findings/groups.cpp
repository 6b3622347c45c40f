#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/statistics.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

/// Not every word for a missing number: "None" and "n/a" may well be groups. So may "NA", in a
/// column whose type has a missing value of its own.
bool is_no_label(std::string_view text, bool is_typed) {
  return text.empty() || text == "NaN" || text == "nan" || (text == "NA" && !is_typed);
}

enum class Suits { Well, Possibly, Not };

Suits suits_as_grouping(const LabelColumn& column, const Annotations& annotations) {
  constexpr double kNearlyAll = 0.8;
  constexpr double kFewNumbers = 60;
  constexpr double kRowsForEachCode = 4;
  if (std::ranges::count(annotations.texts, column.name) > 0) return Suits::Not;
  const Groups groups = groups_of(column, annotations);
  const auto levels = static_cast<double>(groups.size());
  const auto rows = static_cast<double>(
      std::ranges::count_if(groups.group_of, [](int group) { return group >= 0; }));
  if (levels == 0 || levels > kNearlyAll * rows) return Suits::Not;
  if (std::ranges::count(annotations.categories, column.name) > 0) return Suits::Well;
  std::vector<double> numbers;
  for (const std::string& name : groups.names) {
    if (io::is_missing(name)) continue;
    if (!io::is_number(name)) return Suits::Well;
    numbers.push_back(io::number_in(name));
  }
  if (std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); }))
    return Suits::Not;
  if (numbers.empty() || levels <= std::min(kFewNumbers, rows / 2)) return Suits::Well;
  if (levels * kRowsForEachCode > rows) return Suits::Not;
  // Codes run on with few holes, and counts have a thin tail.
  const auto [least, most] = std::ranges::minmax(numbers);
  return most - least < 1.1 * levels ? Suits::Well : Suits::Possibly;
}

}  // namespace

std::vector<std::size_t> grouping_columns(const Annotations& annotations) {
  std::vector<std::size_t> well;
  std::vector<std::size_t> possibly;
  for (std::size_t place = 0; place < annotations.labels.size(); ++place) {
    const Suits suits = suits_as_grouping(annotations.labels[place], annotations);
    if (suits != Suits::Not) (suits == Suits::Well ? well : possibly).push_back(place);
  }
  return well.empty() ? possibly : well;
}

const LabelColumn* column_with(const Annotations& annotations,
                               const std::vector<std::string>& labels) {
  std::vector<std::size_t> places = grouping_columns(annotations);
  std::ranges::copy(index_range(0, annotations.labels.size()), std::back_inserter(places));
  for (const std::size_t place : places) {
    const LabelColumn& column = annotations.labels[place];
    const auto has = [&](const std::string& label) {
      return std::ranges::find(column.values, label) != column.values.end();
    };
    if (std::ranges::all_of(labels, has)) return &column;
  }
  return nullptr;
}

Groups groups_of(const LabelColumn& column, const Annotations& annotations) {
  const bool is_typed = std::ranges::count(annotations.categories, column.name) > 0;
  Groups groups{.are_labels = true};
  std::unordered_map<std::string_view, int> code_of;
  for (const std::string& value : column.values) {
    groups.group_of.push_back(is_no_label(value, is_typed)
                                  ? -1
                                  : code_of.try_emplace(value, code_of.size()).first->second);
  }
  number_by_size(groups.group_of);
  groups.rows = rows_by_set(groups.group_of);
  for (const auto& rows : groups.rows) groups.names.push_back(column.values[rows[0]]);
  return groups;
}

Groups numbered_groups(std::string_view noun, std::span<const int> set_of) {
  Groups groups{.group_of = {set_of.begin(), set_of.end()}, .rows = rows_by_set(set_of)};
  for (std::size_t set = 0; set < groups.size(); ++set)
    groups.names.push_back(fmt::format("{} {}", noun, set));
  return groups;
}

std::size_t Groups::discussed() const {
  const auto large =
      std::ranges::count_if(rows, [](const auto& own) { return own.size() >= kSmallestGroup; });
  return std::min(static_cast<std::size_t>(large), kMostComparedGroups);
}

std::string Groups::shown(std::size_t group) const {
  // Names from an ontology are long, and may differ only at their ends.
  constexpr std::size_t kLongest = 200;
  const std::string& name = names[group];
  if (!are_labels) return name;
  return name.size() > kLongest ? io::shown(name) : fmt::format("'{}'", io::printable(name));
}

Finding Groups::finding(FindingKind kind, std::span<const std::size_t> groups) const {
  Finding found{kind};
  std::vector<bool> is_subject(size());
  for (const std::size_t group : groups) {
    found.subjects.push_back(names[group]);
    is_subject[group] = true;
  }
  for (Index row = 0; row < group_of.size(); ++row) {
    if (group_of[row] >= 0 && is_subject[group_of[row]]) found.rows.push_back(row);
  }
  return found;
}

std::string in_words(std::span<const std::string> items, std::size_t most) {
  // "And 1 more" takes as much room as the item.
  const std::size_t named = items.size() <= most + 1 ? items.size() : most;
  std::string text;
  for (std::size_t i = 0; i < named; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return named == items.size() ? text : fmt::format("{} and {} more", text, items.size() - named);
}

std::string capitalized(std::string text) {
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::vector<Index> rows_to_mark(std::span<const Index> rows) {
  constexpr std::size_t kMarked = 40;
  return drawn_by_lot(rows, kMarked);
}

}  // namespace truemap
