#pragma once

#include <string_view>

#include "io/byte_stream.hpp"
#include "io/table.hpp"

namespace truemap::io {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// Floats of up to 32 bits stay single, and all else becomes double. One dimension is one column,
/// and dimensions past the second are flattened. Texts are read as labels, and only for metadata.
Table read_npy(ByteStream& bytes, Purpose purpose);

}  // namespace truemap::io
