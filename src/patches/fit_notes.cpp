#include "patches/fit_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace truemap::patches {
namespace {

constexpr double kMostBulge = 0.4;
constexpr double kMostSheetResidual = 0.15;
// A seam across a sheet of M patches tears more than this many times M^(1 - 1/q) of them.
constexpr double kTornPerSeam = 0.1;
constexpr double kMostJointBulge = 0.1;

/// Whether the outvoted members were firmly tied to the rest, as those of another layer are not.
bool is_torn(const PlacedPatch& patch, const Walk& walk) {
  constexpr double kFirmShareOfDegree = 0.6;
  double ties = 0;
  for (const Index point : patch.outvoted) {
    for (const Link& link : walk.from(point)) {
      if (std::ranges::count(patch.members, link.to) >
          std::ranges::count(patch.outvoted, link.to)) {
        ties += link.weight;
      }
    }
  }
  double degrees = 0;
  for (const Index member : patch.members) degrees += walk.degrees[member];
  return ties > kFirmShareOfDegree * degrees / static_cast<double>(patch.members.size());
}

std::string why_not_flat(const PatchLayout& layout, const Walk& walk) {
  const std::size_t count = layout.patches.size();
  const auto torn = std::ranges::count_if(
      layout.patches, [&](const PlacedPatch& patch) { return is_torn(patch, walk); });
  if (layout.bulge > kMostBulge) {
    return fmt::format(
        "a typical patch has {:.0f}% as much variance along its next axis as along its last",
        100 * layout.bulge);
  }
  const double across = std::pow(count, 1 - 1 / static_cast<double>(layout.map.cols));
  if (static_cast<double>(torn) > kTornPerSeam * across) {
    return fmt::format("{} of the {} patches had to be torn", torn, count);
  }
  if (residual_of(layout) > kMostSheetResidual) {
    return fmt::format("the patches disagree by {:.0f}% of their radius",
                       100 * residual_of(layout));
  }
  return "";
}

}  // namespace

double residual_of(const PatchLayout& layout) {
  double squares = 0;
  double members = 0;
  for (const PlacedPatch& patch : layout.patches) {
    squares += patch.residual * patch.residual * static_cast<double>(patch.members.size());
    members += static_cast<double>(patch.members.size());
  }
  return std::sqrt(squares / members);
}

std::string describe_fit(const PatchLayout& layout) {
  std::string text =
      fmt::format("They agree to {:.1f}% of their radius.", 100 * residual_of(layout));
  const auto repaired = std::ranges::count_if(
      layout.patches, [](const PlacedPatch& patch) { return !patch.outvoted.empty(); });
  if (repaired > 0) {
    text += fmt::format(" Points that belong elsewhere were cut from {} of them.", repaired);
  }
  if (layout.joints > 0) {
    text += fmt::format(" Parts that do not overlap were joined by {} more.", layout.joints);
  }
  return text;
}

std::vector<std::string> warnings_about(const PatchLayout& layout, const Walk& walk) {
  std::vector<std::string> warnings;
  if (const std::string reason = why_not_flat(layout, walk); !reason.empty()) {
    warnings.push_back(fmt::format(
        "The data does not look like a flat sheet of dimension {}: {}. Try more dimensions, or "
        "local-mds.",
        layout.map.cols, reason));
  }
  const auto joints = std::span(layout.patches).last(layout.joints);
  if (std::ranges::any_of(joints,
                          [](const auto& joint) { return joint.bulge > kMostJointBulge; })) {
    warnings.emplace_back(
        "Some parts of the data share no patch, so their places beside each other are a guess.");
  }
  if (!layout.converged) {
    warnings.emplace_back("The fit of the patches did not converge, so the map may be bent.");
  }
  return warnings;
}

}  // namespace truemap::patches
