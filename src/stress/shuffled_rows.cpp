#include "stress/shuffled_rows.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

constexpr Index kLeftOut = ~Index{0};

/// The first `k` of a list that are among the points, by their places.
template <class PlaceOf>
void copy_links(std::span<const Neighbor> list, Index own, PlaceOf place_of,
                std::span<Link> links) {
  auto next = links.begin();
  for (const Neighbor& neighbor : list.first(std::min(list.size(), links.size()))) {
    const Index place = neighbor.known() ? place_of(neighbor.row) : kLeftOut;
    if (place != kLeftOut && place != own) *next++ = {static_cast<float>(neighbor.distance), place};
  }
}

}  // namespace

ShuffledRows::ShuffledRows(const Space& space, Run& run)
    : space_(space), places_(large_vector(space.distances().size(), kLeftOut)) {
  const std::vector<Index> first_twins = find_first_twins(space.distances(), run);
  rows_ = shuffled_first_twins(first_twins, Random(run.seed(), 2));
  std::erase_if(
      rows_, [&](Index row) { return std::ranges::binary_search(space.far_points().rows, row); });
  for (Index place = 0; place < rows_.size(); ++place) places_[rows_[place]] = place;

  constexpr Index kMostCopies = 4;
  std::vector<Index> copies(places_.size());
  for (std::size_t row = 0; row < places_.size(); ++row) {
    places_[row] = places_[first_twins[row]];
    ++copies[first_twins[row]];
  }
  nearly_all_ = rows_.size() >= places_.size() - places_.size() / 50 &&
                std::ranges::max(copies) <= kMostCopies;
}

Subset ShuffledRows::at(std::span<const Index> places) const {
  std::vector<Index> rows(places.size());
  std::ranges::transform(places, rows.begin(), [&](Index place) { return rows_[place]; });
  return {space_.distances(), rows};
}

Links ShuffledRows::nearest_among(const Subset& points, std::size_t k, Run& run) const {
  k = std::min(k, points.size() - 1);
  // The space keeps its lists, and the diagnosis needs them too.
  const bool shared = points.size() == size() && (nearly_all_ || space_.has_given_neighbors());
  // Only the last level's neighbours are worth their true distances.
  const auto rough = points.size() < size() ? points.sketch(run) : nullptr;
  const auto lists = shared ? space_.nearby(k, run)
                            : std::make_shared<const NeighborLists>(
                                  find_approximate_nearest(rough ? *rough : points, k, run));
  Links links{k, large_vector<Link>(points.size() * k)};
  const Chunks chunks{points.size(), 4096};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (auto place = static_cast<Index>(chunks.begin(chunk)); place < chunks.end(chunk); ++place) {
      copy_links(
          lists->of(shared ? rows_[place] : place), place,
          [&](Index row) { return shared ? places_[row] : row; }, links.of(place));
    }
  });
  return links;
}

Matrix ShuffledRows::map_of_all(const Positions& positions) const {
  Matrix map(places_.size(), positions.dimensions);
  for (Index row = 0; row < map.rows; ++row) {
    if (places_[row] == kLeftOut) {
      map(row, 0) = reach_from(space_.far_points().center, row, space_.distances());
    } else {
      std::copy_n(positions.of(places_[row]), map.cols, map.row(row).begin());
    }
  }
  return map;
}

}  // namespace truemap
