#pragma once

#include <string>
#include <vector>

#include "patches/layout.hpp"

/// What a polished layout says about the data.
namespace truemap::patches {

/// The root mean square over all members.
double residual_of(const PatchLayout& layout);

/// Sentences on the fit and the repairs.
std::string describe_fit(const PatchLayout& layout);

/// Warnings, such as that the data is no flat sheet of the map's dimensions.
std::vector<std::string> warnings_about(const PatchLayout& layout, const Walk& walk);

}  // namespace truemap::patches
