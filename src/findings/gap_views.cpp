#include "findings/gap_views.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace truemap {
namespace {

constexpr std::size_t kFewestInView = 4;

/// Grows with the distance from the centroid of `center`. `kUnknown` if no distance is known.
std::vector<float> remoteness_from(const Distances& distances, std::span<const Index> center,
                                   std::span<const Index> rows) {
  std::vector<float> remoteness(rows.size());
  std::vector<float> lengths(center.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    distances.list(rows[i], center, lengths.data());
    float sum = 0;
    float known = 0;
    for (const float length : lengths) {
      if (length == kUnknown) continue;
      sum += length * length;
      ++known;
    }
    remoteness[i] = known > 0 ? sum / known : kUnknown;
  }
  return remoteness;
}

/// Those that hold ever more of `remoteness`. The last leaves out the farthest, which may be
/// outliers.
std::vector<float> growing_radii(std::vector<float> remoteness) {
  constexpr std::size_t kFirstHeld = 16;
  constexpr std::size_t kGrowth = 3;
  std::erase(remoteness, kUnknown);
  if (remoteness.empty()) return {};
  const std::size_t most = remoteness.size() - remoteness.size() / 100;
  std::vector<std::size_t> held;
  for (std::size_t count = kFirstHeld; 4 * count < 3 * most; count *= kGrowth)
    held.push_back(count);
  held.push_back(most);
  std::vector<float> radii(held.size());
  for (std::size_t i = held.size(); i-- > 0;) {
    std::ranges::nth_element(remoteness,
                             remoteness.begin() + static_cast<std::ptrdiff_t>(held[i] - 1));
    remoteness.resize(held[i]);
    radii[i] = remoteness.back();
  }
  return radii;
}

}  // namespace

std::vector<Index> GapView::rows_in(BinRange bins) const {
  std::vector<Index> found;
  for (const std::size_t side : {0, 1}) {
    for (std::size_t i = 0; i < rows[side].size(); ++i) {
      if (bins.holds(profile.bin_of(positions[side][i]))) found.push_back(rows[side][i]);
    }
  }
  return found;
}

Bend GapView::bend(const Distances& distances) const {
  const BinRange between = profile.between();
  const BinRange middle{between.begin + between.width() / 4, between.end - between.width() / 4};
  return measure_bend(distances,
                      {rows_in({-1, middle.begin}), rows_in({middle.end, GapProfile::kBins + 1})},
                      rows_in(middle));
}

GapViews::GapViews(const Distances& distances, const SideRows& sides, std::span<const Index> center)
    : distances_(distances),
      sides_(sides),
      remoteness_{remoteness_from(distances, center, sides[0]),
                  remoteness_from(distances, center, sides[1])} {
  const BothSides<std::vector<float>> radii{growing_radii(remoteness_[0]),
                                            growing_radii(remoteness_[1])};
  if (radii[0].empty() || radii[1].empty()) return;
  for (std::size_t i = std::max(radii[0].size(), radii[1].size()); i-- > 0;) {
    const float radius = std::max(radii[0][std::min(i, radii[0].size() - 1)],
                                  radii[1][std::min(i, radii[1].size() - 1)]);
    if (radii_.empty() || radius < radii_.back()) radii_.push_back(radius);
  }
}

std::optional<GapView> GapViews::next() {
  while (!radii_.empty()) {
    const float radius = radii_.back();
    radii_.pop_back();
    if (auto view = view_within(radius)) return view;
  }
  return std::nullopt;
}

std::optional<GapView> GapViews::view_within(double radius) const {
  constexpr double kMostInView = 2000;
  double held = 0;
  for (const auto& side : remoteness_) {
    held +=
        static_cast<double>(std::ranges::count_if(side, [&](float own) { return own <= radius; }));
  }
  SideRows rows;
  for (const std::size_t side : {0, 1}) {
    for (std::size_t i = 0; i < sides_[side].size(); ++i) {
      if (remoteness_[side][i] <= radius && lot_of(sides_[side][i]) * held < kMostInView)
        rows[side].push_back(sides_[side][i]);
    }
    if (rows[side].size() < kFewestInView) return std::nullopt;
  }
  auto axis = std::make_shared<const GapAxis>(distances_, rows);
  BothSides<std::vector<double>> positions;
  for (const std::size_t side : {0, 1}) {
    const std::vector<Index> all = std::exchange(rows[side], {});
    const std::vector<double> projected = axis->project(all);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (std::isnan(projected[i])) continue;
      rows[side].push_back(all[i]);
      positions[side].push_back(projected[i]);
    }
    // Those that are missing could be the very ones that fill the middle.
    if (10 * rows[side].size() < 9 * all.size()) return std::nullopt;
  }
  GapProfile profile(positions);
  return GapView{radius, std::move(rows), std::move(axis), std::move(positions),
                 std::move(profile)};
}

}  // namespace truemap
