#pragma once

#include "io/read.hpp"

namespace truemap::io {

/// 10x Genomics has genes as rows and cells as columns, and names both in files beside the matrix.
/// Of several types of feature, this keeps the source's part, or else the genes.
void name_from_companions(Table& table, const Source& source, const Reading& reading);

}  // namespace truemap::io
