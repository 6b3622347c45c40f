#pragma once

#include <vector>

#include "io/held.hpp"
#include "values.hpp"

namespace truemap::r {

/// Copies what `as_table` in R/tables.R gives.
io::HeldTable held_table(SEXP table);
std::vector<io::HeldTable> held_tables(SEXP list);

}  // namespace truemap::r
