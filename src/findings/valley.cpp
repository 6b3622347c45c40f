#include "findings/valley.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

namespace truemap {
namespace {

/// Two equal Gaussians have a valley this deep when they lie a little over 3 SD apart.
constexpr double kDepthThatMatters = 0.6;
/// A valley must be surely deeper than this, so that many points cannot make one of a slight dip.
constexpr double kSlightDepth = 0.8;
/// A filled middle must be surely fuller than this.
constexpr double kPlainDepth = 0.4;

/// Chernoff's bound on a binomial tail, as minus its logarithm: that of `first` points in one place
/// and `second` in another, where `odds` of the first to the second are expected.
double binomial_surprise(double first, double second, double odds) {
  const double expected = (first + second) / (1 + odds);
  const auto term = [](double seen, double due) {
    return seen > 0 ? seen * std::log(seen / due) : 0;
  };
  return term(first, expected * odds) + term(second, expected);
}

}  // namespace

GapProfile::GapProfile(const BothSides<std::vector<double>>& positions) {
  const double first = median(positions[0], 0);
  const double second = median(positions[1], 0);
  double half = second - first;
  // Where the sides mingle, their medians say nothing of the scale.
  for (const auto& side : positions)
    half = std::max(half, quantile(side, 0.75) - quantile(side, 0.25));
  origin_ = (first + second) / 2 - half;
  bin_width_ = std::max(2 * half / kBins, std::numeric_limits<double>::min());
  between_ = {std::clamp(bin_of(first), kBins / 4, kBins / 2),
              std::clamp(bin_of(second), kBins / 2, 3 * kBins / 4)};
  for (const std::size_t side : {0, 1}) {
    counts_[side].resize(kBins);
    for (const double position : positions[side]) {
      const int bin = bin_of(position);
      ++below_[side][bin + 1];
      if (bin >= 0 && bin < kBins) ++counts_[side][bin];
    }
    for (int edge = 1; edge <= kBins + 1; ++edge) below_[side][edge] += below_[side][edge - 1];
  }
}

int GapProfile::bin_of(double position) const {
  return static_cast<int>(
      std::clamp<double>(std::floor((position - origin_) / bin_width_), -1, kBins));
}

double GapProfile::count(BinRange bins, std::size_t side) const {
  return below_[side][bins.end] - below_[side][bins.begin];
}

double GapProfile::count(BinRange bins) const { return count(bins, 0) + count(bins, 1); }

bool GapProfile::parts_sides(BinRange middle) const {
  constexpr double kMostAstray = 0.25;
  return below_[0][middle.end] >= (1 - kMostAstray) * below_[0].back() &&
         below_[1][middle.begin] <= kMostAstray * below_[1].back();
}

GapProfile::PeakTable GapProfile::fullest(int width) const {
  PeakTable best{std::vector<BinRange>(kBins + 1, {0, width}),
                 std::vector<BinRange>(kBins + 1, {kBins - width, kBins})};
  const auto fuller = [&](BinRange held, BinRange next) {
    return count(next) >= count(held) ? next : held;
  };
  for (int edge = width + 1; edge <= kBins; ++edge) {
    best[0][edge] = fuller(best[0][edge - 1], {edge - width, edge});
    const int mirrored = kBins - edge;
    best[1][mirrored] = fuller(best[1][mirrored + 1], {mirrored, mirrored + width});
  }
  return best;
}

Valley GapProfile::measure(BinRange middle, std::span<const PeakTable> candidates) const {
  Valley valley{.middle = middle, .depth = 0, .surprise = std::numeric_limits<double>::max()};
  for (const std::size_t side : {0, 1}) {
    double most = 0;
    double depth = 0;
    for (const auto& peaks : candidates) {
      const BinRange peak = peaks[side][side == 0 ? middle.begin : middle.end];
      const double widths = static_cast<double>(middle.width()) / peak.width();
      if (count(middle) >= kDepthThatMatters * widths * count(peak)) continue;
      const double surprise = binomial_surprise(count(middle), count(peak), kSlightDepth * widths);
      if (surprise <= most) continue;
      most = surprise;
      depth = count(middle) / (widths * count(peak));
      valley.peaks[side] = peak;
    }
    valley.surprise = std::min(valley.surprise, most);
    valley.depth = std::max(valley.depth, depth);
  }
  return valley;
}

Valley GapProfile::clearest_valley() const {
  const std::array candidates{fullest(1), fullest(2), fullest(4), fullest(8)};
  Valley clearest;
  for (int begin = between_.begin; begin < between_.end; ++begin) {
    for (int end = begin + 1; end <= between_.end; ++end) {
      if (!parts_sides({begin, end})) continue;
      const Valley valley = measure({begin, end}, candidates);
      if (valley.surprise > clearest.surprise) clearest = valley;
    }
  }
  return clearest;
}

Valley GapProfile::lowest_stretch() const {
  constexpr int kWidth = 6;
  const auto peaks = fullest(kWidth);
  const int centered = (kBins - kWidth) / 2;
  Valley lowest;
  for (int begin = std::min(between_.begin + 2, centered);
       begin <= std::max(between_.end - kWidth - 2, centered); ++begin) {
    const BinRange middle{begin, begin + kWidth};
    const BothSides<BinRange> beside{peaks[0][middle.begin], peaks[1][middle.end]};
    const double peak = std::min(count(beside[0]), count(beside[1]));
    const double depth = count(middle) / std::max(peak, 1.0);
    if (depth >= lowest.depth) continue;
    lowest = {middle, beside, depth,
              depth < kDepthThatMatters ? 0 : binomial_surprise(count(middle), peak, kPlainDepth)};
  }
  return lowest;
}

double GapProfile::overlap() const {
  double fewest = below_[0].back();
  for (int edge = 0; edge <= kBins; ++edge) {
    fewest = std::min(fewest, below_[0].back() - below_[0][edge] + below_[1][edge]);
  }
  return fewest / (below_[0].back() + below_[1].back());
}

}  // namespace truemap
