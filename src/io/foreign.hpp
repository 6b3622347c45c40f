#pragma once

#include <string_view>

#include "io/read.hpp"

namespace truemap::io {

/// Reads an xlsx, Parquet, npz or h5ad file through the readers that Python supplies.
Table read_foreign(std::string_view format, const Source& source, Purpose purpose,
                   const Reading& reading);

}  // namespace truemap::io
