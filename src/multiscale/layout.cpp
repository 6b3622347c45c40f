#include "multiscale/layout.hpp"

#include <algorithm>

#include "kernels/cauchy.hpp"
#include "space/renumbering.hpp"
#include "space/sketch.hpp"
#include "spectral/axes.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

/// A map of one axis gets a second, along which no force ever arises.
Positions for_kernels(const Matrix& map) {
  Matrix padded = padded_to(map, std::max<std::size_t>(map.cols, 2));
  center(padded);
  return {padded.cols, {padded.values.begin(), padded.values.end()}};
}

std::vector<Index> order_by_position(const Matrix& map, Run& run) {
  const KdTree tree(for_kernels(map), kernels::kCauchyBlock, run);
  return {tree.order().begin(), tree.order().end()};
}

Affinities affinities_in_order(const ShuffledRows& rows, std::span<const Index> order,
                               std::size_t columns, Run& run) {
  const Subset points = rows.first(rows.size());
  const std::size_t listed = nearest_linked(rows.size());
  Links nearest = renumbered(rows.nearest_among(points, listed, run), order, run);
  const Subset ordered = rows.at(order);
  return rank_affinities(*sketch_or_same(ordered, run), std::move(nearest), columns, run);
}

}  // namespace

std::size_t nearest_linked(std::size_t points) {
  return std::clamp<std::size_t>(800'000 / points, kDefaultNeighbors, 40);
}

Matrix descend_from(const FirstLayout& start, const ShuffledRows& rows, std::size_t columns,
                    const DescentPlan& plan, Run& run) {
  // Points that lie together are stored together, which keeps them in the cache.
  const std::vector<Index> order = order_by_position(start.model, run);
  const Affinities affinities = affinities_in_order(rows, order, columns, run);
  run.begin("Mapping");
  Positions positions = for_kernels(chosen_rows(start.map, order));
  descend(affinities, for_kernels(chosen_rows(start.model, order)), plan, positions, run);
  Matrix map(start.map.rows, start.map.cols);
  for (std::size_t point = 0; point < map.rows; ++point) {
    std::copy_n(positions.of(point), map.cols, map.row(order[point]).begin());
  }
  center(map);
  return map;
}

}  // namespace truemap
