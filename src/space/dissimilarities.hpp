#pragma once

#include <span>
#include <string>
#include <vector>

#include "space/values.hpp"

namespace truemap {

/// The matrix as `matrix_distances` takes it, copied only where rounding or a one-sided gap has to
/// be mended. Throws `InputError`, naming the worst pair, where it is no dissimilarity matrix.
Values clean_dissimilarities(const DataView& view, std::span<const std::string> names,
                             std::vector<std::string>& notes, Run& run);

}  // namespace truemap
