#pragma once

#include <string_view>

#include "io/table.hpp"
#include "io/text_stream.hpp"

namespace truemap::io {

/// In lower case.
constexpr std::string_view kMatrixMarketMagic = "%%matrixmarket";

/// The coordinate form stays sparse, and the array form is dense.
Table read_matrix_market(TextStream& text);

}  // namespace truemap::io
