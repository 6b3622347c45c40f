#pragma once

#include <string>
#include <vector>

#include "patches/quilt.hpp"

/// What a polished quilt says about the data.
namespace truemap::patches {

/// The root mean square over all members.
double residual_of(const Quilt& quilt);

/// Sentences on the fit and the repairs.
std::string describe_fit(const Quilt& quilt);

/// Warnings, such as that the data is no flat sheet of the map's dimensions.
std::vector<std::string> doubts_about(const Quilt& quilt, const Walk& walk);

}  // namespace truemap::patches
