#include "patches/account.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace truemap::patches {
namespace {

constexpr double kMostBulge = 0.4;
constexpr double kMostSheetResidual = 0.15;
// A patch is torn if the map outvotes more of its members than this. A few such are repairs.
constexpr double kTornShareOfMembers = 0.2;
constexpr double kMostTornShareOfPatches = 0.05;

bool is_torn(const PlacedPatch& patch) {
  return static_cast<double>(patch.outvoted) >
         kTornShareOfMembers * static_cast<double>(patch.members.size());
}

std::string why_not_flat(const Quilt& quilt) {
  const std::size_t count = quilt.patches.size();
  const auto torn = std::ranges::count_if(quilt.patches, is_torn);
  if (quilt.bulge > kMostBulge) {
    return fmt::format(
        "a typical patch has {:.0f}% as much variance along its next axis as along its last",
        100 * quilt.bulge);
  }
  if (static_cast<double>(torn) > kMostTornShareOfPatches * static_cast<double>(count)) {
    return fmt::format("{} of the {} patches had to be torn", torn, count);
  }
  if (residual_of(quilt) > kMostSheetResidual) {
    return fmt::format("the patches disagree by {:.0f}% of their radius", 100 * residual_of(quilt));
  }
  return "";
}

}  // namespace

double residual_of(const Quilt& quilt) {
  double squares = 0;
  double members = 0;
  for (const PlacedPatch& patch : quilt.patches) {
    squares += patch.residual * patch.residual * static_cast<double>(patch.members.size());
    members += static_cast<double>(patch.members.size());
  }
  return std::sqrt(squares / members);
}

std::string describe_fit(const Quilt& quilt) {
  std::string text =
      fmt::format("They agree to {:.1f}% of their radius.", 100 * residual_of(quilt));
  const auto repaired = std::ranges::count_if(quilt.patches, &PlacedPatch::outvoted);
  if (repaired > 0) {
    text += fmt::format(" Points that belong elsewhere were cut from {} of them.", repaired);
  }
  if (quilt.joints > 0) {
    text += fmt::format(" Parts that do not overlap were joined by {} more.", quilt.joints);
  }
  return text;
}

std::vector<std::string> doubts_about(const Quilt& quilt) {
  std::vector<std::string> doubts;
  if (const std::string reason = why_not_flat(quilt); !reason.empty()) {
    doubts.push_back(fmt::format(
        "The data does not look like a flat sheet of dimension {}: {}. Try more dimensions, or "
        "local-mds.",
        quilt.map.cols, reason));
  }
  if (!quilt.converged) {
    doubts.emplace_back("The fit of the patches did not converge, so the map may be bent.");
  }
  return doubts;
}

}  // namespace truemap::patches
