#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "findings/gap_axis.hpp"

namespace truemap {

/// The points of two sides that lie within one ball, seen along the line between the sides. Both
/// are cut off and thinned alike, as any difference between them could make a valley.
struct GapView {
  double radius;
  SideRows rows;
  std::shared_ptr<const GapAxis> axis;
  BothSides<std::vector<double>> positions;
  GapProfile profile;

  /// The rows of either side that lie in `bins`.
  std::vector<Index> rows_in(BinRange bins) const;
  /// Of the points between the sides, against those beyond.
  Bend bend(const Distances& distances) const;
};

/// Ever larger balls around one place, until they hold nearly all of both sides.
class GapViews {
 public:
  /// The first two arguments must outlive it. The balls lie around the centroid of `center`.
  GapViews(const Distances& distances, const SideRows& sides, std::span<const Index> center);

  /// The next larger one, if there is any.
  std::optional<GapView> next();
  /// Whether the ball of `view` holds the point at `place` in its side.
  bool holds(const GapView& view, std::size_t side, std::size_t place) const {
    return remoteness_[side][place] <= view.radius;
  }

 private:
  std::optional<GapView> view_within(double radius) const;

  const Distances& distances_;
  const SideRows& sides_;
  BothSides<std::vector<float>> remoteness_;
  std::vector<float> radii_;  ///< Those still to come, falling.
};

}  // namespace truemap
