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
  std::vector<std::string> notes;
};

/// `what` is what a message calls the other table. Throws `InputError` where it lacks rows.
Match match_rows(const RowNames& data, const RowNames& other, const std::string& what);

/// Settles a doubt where the other table's numbers, `evidence`, clearly follow the data's
/// neighbours in one of the two orders. Else the doubt is thrown as an `InputError`, unless the
/// match is likely.
Match settled(const Data& data, const Matrix& evidence, Match match);

}  // namespace truemap::io
