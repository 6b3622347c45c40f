#pragma once

#include <cstddef>
#include <optional>

#include "io/table.hpp"

namespace truemap::io {

/// Reads a square, triangular, condensed or PHYLIP matrix, with or without names, as a square one.
Table read_dissimilarities(TextStream& text, const InputOptions& options);

/// Makes an array that is condensed, or half missing, square. Refuses any other shape.
void make_square(Table& table);

/// The number of points that have `pairs` pairs, if any has.
std::optional<std::size_t> points_with_pairs(std::size_t pairs);

}  // namespace truemap::io
