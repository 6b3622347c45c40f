#pragma once

#include <cstddef>
#include <vector>

#include "io/table.hpp"

namespace truemap::io {

/// Leaves out the columns that hold no value at all, as a delimiter at the end of each line makes.
/// Those of a fit stay, as a few new rows may all lack a value.
void drop_empty_columns(Table& table, const std::optional<FittedColumns>& fitted = {});

/// Refuses or fills in the missing values. For `Missing::Drop`, gives the rows that have them.
std::vector<bool> settle_missing(Table& table, Missing missing);

/// What a table holds for each of its rows.
struct RowContent {
  Numbers& numbers;
  Annotations& annotations;
  std::vector<LabelColumn>& keys;
};

/// Takes the rows out, adds them to those that `set` records as dropped, and gives their ids.
std::vector<std::string> drop_rows(RowContent rows, const std::vector<bool>& is_dropped,
                                   DataSet& set);

std::string dropped_note(const std::vector<std::string>& ids, std::string_view why);

}  // namespace truemap::io
