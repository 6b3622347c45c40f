#pragma once

#include <span>
#include <vector>

#include "io/records.hpp"
#include "truemap/annotations.hpp"

namespace truemap::io {

/// Whether the blanks at which the first lines of metadata were split stand between columns, and
/// not between the words of labels such as `B cell`.
bool blanks_part_columns(std::span<const Record> records);

/// Makes one column again of names such as `Homo sapiens`, whose first words were taken for ids.
/// Ids with digits, and a later column of few classes, stay as they are.
void rejoin_names(std::vector<LabelColumn>& columns);

}  // namespace truemap::io
