#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/table.hpp"

namespace truemap::io {

/// Whether a column holds a few small whole numbers, each many times over.
bool holds_codes(const Matrix& matrix, std::size_t col);

/// Leaves out a last row that is called a total and is one.
void drop_total_row(Table& table);

/// Notes on what was kept but may not belong: class codes, row counters, totals, repeated ids.
std::vector<std::string> remarks_on(const Table& table, const InputOptions& options);

}  // namespace truemap::io
