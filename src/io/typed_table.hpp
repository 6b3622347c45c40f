#pragma once

#include <string>
#include <vector>

#include "io/table.hpp"

namespace truemap::io {

/// Gives columns whose types are known the roles that those of a text file would have.
Table read_columns(std::vector<ForeignColumn> columns, Purpose purpose,
                   const InputOptions& options);

/// The same for a matrix of dissimilarities, whose first column may name its rows.
Table read_square_columns(std::vector<ForeignColumn> columns);

/// The columns of comma-separated text whose first record is its header for certain.
std::vector<ForeignColumn> split_columns(TextStream& text,
                                         const std::vector<std::string>& text_columns);

}  // namespace truemap::io
