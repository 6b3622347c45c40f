#pragma once

#include <string>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/data.hpp"

/// The join of files, for tables that a program holds.
namespace truemap::io {

/// What a data frame calls its rows.
struct RowNames {
  /// The ids are its index, and the labels any columns that may name the rows.
  Annotations annotations;
  std::string index_name;
  bool holds_text = false;
};

struct Match {
  /// For each row of the data, its row in the other table. None where they go by position.
  std::vector<Index> rows;
  /// Why position may be meant all the same, and what to do about it.
  std::string doubt;
  /// The other table alone was reordered, so the names are likely meant, and a doubt is only a
  /// note.
  bool is_likely = false;
};

/// `what` is what a message calls the other table. Throws `InputError` where it lacks rows.
Match match_rows(const RowNames& data, const RowNames& other, const std::string& what);

/// The map in the data's order. A doubt is settled where the map clearly fits the data in one of
/// the two orders. Else it is thrown as an `InputError`, unless the match is likely.
Matrix matched_map(const Data& data, const Matrix& map, const Match& match);

}  // namespace truemap::io
