#pragma once

#include <string>
#include <vector>

namespace truemap {

/// A column that describes the rows and is no feature. Its cells are kept as they were written.
struct LabelColumn {
  std::string name;
  std::vector<std::string> values;

  bool operator==(const LabelColumn&) const = default;
};

/// What is known of the rows beside their numbers, in UTF-8.
struct Annotations {
  /// One for each row, or none where the rows have no names.
  std::vector<std::string> ids;
  std::vector<LabelColumn> labels;
  /// The names of the labels that are categories by their type, even where they hold numbers, and
  /// of those that are free text.
  std::vector<std::string> categories;
  std::vector<std::string> texts;

  /// The row's id, or else its number from 1.
  std::string id_of(std::size_t row) const {
    return ids.empty() ? std::to_string(row + 1) : ids[row];
  }
  /// By what the rows hold, whatever types the source gave the labels.
  bool operator==(const Annotations& other) const {
    return ids == other.ids && labels == other.labels;
  }
};

/// Throws `InputError` unless the ids, if there are any, and each label have so many rows.
void require_rows(const Annotations& annotations, std::size_t rows);

}  // namespace truemap
