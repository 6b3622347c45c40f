#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "truemap/matrix.hpp"

namespace truemap {

/// Something for each of the two sides of a gap.
template <class T>
using BothSides = std::array<T, 2>;

/// Some bins of a `GapProfile`.
struct BinRange {
  int begin = 0;
  int end = 0;

  int width() const { return end - begin; }
  bool holds(int bin) const { return begin <= bin && bin < end; }
};

/// A stretch between the two sides, and a denser one on either hand.
struct Valley {
  BinRange middle;
  BothSides<BinRange> peaks;
  /// The middle's density over that of the lower peak.
  double depth = std::numeric_limits<double>::quiet_NaN();
  /// Minus the logarithm of a bound on the chance that it is none.
  double surprise = 0;
};

/// The histogram of points along the line from one side to the other.
class GapProfile {
 public:
  static constexpr int kBins = 32;

  /// Each side has some `positions`, and those of the second tend to be higher.
  explicit GapProfile(const BothSides<std::vector<double>>& positions);

  /// -1 or `kBins` beyond the ends.
  int bin_of(double position) const;
  double bin_width() const { return bin_width_; }
  const BothSides<std::vector<Index>>& counts() const { return counts_; }
  /// The space between the medians of the sides.
  BinRange between() const { return between_; }

  /// The most surprising valley that is deep enough to matter, and parts the sides. Its `surprise`
  /// is 0 if there is none.
  Valley clearest_valley() const;
  /// The emptiest wide stretch between the sides. Its `surprise` is that of being so full, if it
  /// were a valley that matters, and is 0 unless it is full enough.
  Valley lowest_stretch() const;
  /// The share of all points that lie among the other side, at the best place to part the two.
  double overlap() const;

 private:
  /// For each side and bin edge, the fullest bins of one width on that side of the edge.
  using PeakTable = BothSides<std::vector<BinRange>>;

  double count(BinRange bins) const;
  double count(BinRange bins, std::size_t side) const;
  bool parts_sides(BinRange middle) const;
  PeakTable fullest(int width) const;
  /// With the most surprising of the `candidates` as its peak on either hand.
  Valley measure(BinRange middle, std::span<const PeakTable> candidates) const;

  double origin_ = 0;
  double bin_width_ = 0;
  BinRange between_;
  BothSides<std::vector<Index>> counts_;
  /// For each side, how many of its points lie below each bin edge, and then all of them.
  BothSides<std::array<double, kBins + 2>> below_{};
};

}  // namespace truemap
