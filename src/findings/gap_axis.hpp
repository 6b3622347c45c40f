#pragma once

#include <memory>
#include <span>
#include <vector>

#include "findings/valley.hpp"
#include "space/distances.hpp"

/// Geometry from distances alone. The mean squared distance to a set is that to its centroid, plus
/// a constant of the set.
namespace truemap {

using SideRows = BothSides<std::vector<Index>>;

/// A number from 0 to below 1 that is fixed for a row and looks random. Rows with low numbers are
/// an even sample of any set, whatever the seed.
double lot_of(Index row);

/// The `count` of `rows` with the lowest lots, or all of them, in the order of their lots.
std::vector<Index> drawn_by_lot(std::span<const Index> rows, std::size_t count);

/// The line between the centroids of two sets.
class GapAxis {
 public:
  /// Neither set is empty. A bounded sample of each stands for it.
  GapAxis(const Distances& distances, const SideRows& sides);

  /// Each row's place on it, rising towards the second set, or NaN if too few distances are known.
  /// A row is left out of its own set's centroid: else any blob of many dimensions would split.
  std::vector<double> project(std::span<const Index> rows) const;

 private:
  SideRows anchors_;
  BothSides<std::unique_ptr<Columns>> columns_;
};

/// How the centroid of a middle set lies to the line between those of two ends.
struct Bend {
  double line = 0;    ///< Its length.
  double offset = 0;  ///< From the line. 0 where it could be chance.

  /// An arc bends this much when it turns through about 90 degrees.
  bool matters() const { return offset > 0.13 * line; }
};

Bend measure_bend(const Distances& distances, const SideRows& ends, std::span<const Index> middle);

/// The distance from each of `rows` to each of `columns`, row after row.
std::vector<float> distance_table(const Distances& distances, std::span<const Index> rows,
                                  std::span<const Index> columns);

}  // namespace truemap
