#include "findings/map_islands.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/statistics.hpp"
#include "findings/disjoint_sets.hpp"
#include "findings/partition.hpp"
#include "space/map_search.hpp"

// A dot's sparseness is the radius that holds an island's worth of points. Dots are joined from the
// densest on, and two regions stay apart if the way between them is much sparser than both.
namespace truemap {
namespace {

constexpr std::size_t kPrintedAxes = 3;
constexpr double kDotsAcross = 200;
/// In dots. Ink that is denser than this looks solid.
constexpr float kSolidRadius = 3;
/// How many times sparser than two islands the way between them is.
constexpr double kShoreContrast = 1.75;
/// A step through empty space is as sparse as a dot with this many times its length as its radius.
constexpr float kEmptyStep = 1.2F;
constexpr std::size_t kStepsPerDot = kWidestVector;

/// The dots that hold points.
struct InkedDots {
  Positions places;
  std::vector<Index> points;
  std::vector<Index> dot_of;
};

InkedDots ink_dots(const Positions& positions, std::span<const Index> rows) {
  std::vector<std::pair<std::array<int, kPrintedAxes>, Index>> sorted(rows.size());
  for (Index place = 0; place < rows.size(); ++place) {
    sorted[place].second = place;
    for (std::size_t axis = 0; axis < positions.dimensions; ++axis) {
      sorted[place].first[axis] = static_cast<int>(std::floor(positions.of(rows[place])[axis]));
    }
  }
  std::ranges::sort(sorted);
  InkedDots dots{{positions.dimensions, {}}, {}, std::vector<Index>(rows.size())};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i].first != sorted[i - 1].first) {
      const float* first = positions.of(rows[sorted[i].second]);
      dots.places.values.insert(dots.places.values.end(), first, first + positions.dimensions);
      dots.points.push_back(0);
    }
    ++dots.points.back();
    dots.dot_of[sorted[i].second] = static_cast<Index>(dots.points.size() - 1);
  }
  return dots;
}

struct DotStep {
  float sparseness;
  float length;
  Index from;
  Index to;

  auto operator<=>(const DotStep&) const = default;
};

struct Terrain {
  std::vector<float> sparseness;
  std::vector<DotStep> steps;  ///< From each dot to its nearest, the densest first.
};

Terrain survey_dots(const InkedDots& dots, std::size_t fewest, Run& run) {
  const std::size_t count = dots.points.size();
  const std::size_t listed = std::min(kStepsPerDot, count);
  const MapSearch search(dots.places, run);
  Terrain terrain{std::vector<float>(count), std::vector<DotStep>(count * listed)};
  const Chunks chunks{count, 1024};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::array<float, kStepsPerDot> squares{};
    std::array<Index, kStepsPerDot> nearest{};
    for (const Index dot : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      search.find(dots.places.of(dot), {squares.data(), nearest.data(), listed});
      std::size_t held = 0;
      float square = 0;
      for (std::size_t i = 0; i < listed; ++i) {
        terrain.steps[dot * listed + i] = {0, std::sqrt(squares[i]), dot, nearest[i]};
        if (held >= fewest) continue;
        held += dots.points[nearest[i]];
        square = squares[i];
      }
      if (held < fewest) square *= static_cast<float>(fewest) / static_cast<float>(held);
      terrain.sparseness[dot] = std::max(std::sqrt(square), kSolidRadius);
    }
  });
  std::erase_if(terrain.steps, [](const DotStep& step) { return step.from == step.to; });
  for (DotStep& step : terrain.steps) {
    step.sparseness = std::max(
        {terrain.sparseness[step.from], terrain.sparseness[step.to], kEmptyStep * step.length});
  }
  std::ranges::sort(terrain.steps);
  return terrain;
}

struct InkedRegion {
  double points = 0;
  double log_sparseness = 0;  ///< Summed over its points.
  bool has_shore = false;
  /// The densest way out that it had while it was too small to be an island.
  float outlet = kUnknown;

  double sparseness() const { return std::exp(log_sparseness / points); }
  /// A few points lie close together by chance, so they need more contrast.
  bool stands_out(const DotStep& step) const {
    return has_shore || std::min(step.sparseness, outlet) >
                            (kShoreContrast + 2.5 / std::sqrt(points)) * sparseness();
  }
  bool is_halo(const DotStep& step) const {
    return step.length <= std::max(kDotsAcross / 20, 4 * sparseness());
  }
};

std::vector<int> join_dots(const InkedDots& dots, const Terrain& terrain, std::size_t fewest) {
  std::vector<InkedRegion> regions(dots.points.size());
  for (std::size_t dot = 0; dot < regions.size(); ++dot) {
    const double points = dots.points[dot];
    regions[dot] = {points, points * std::log(terrain.sparseness[dot])};
  }
  DisjointSets sets(regions.size());
  const auto take = [&](const DotStep& step) {
    Index small = sets.find(step.from);
    Index large = sets.find(step.to);
    if (small == large) return false;
    if (regions[small].points > regions[large].points) std::swap(small, large);
    InkedRegion& guest = regions[small];
    InkedRegion& host = regions[large];
    if (guest.points < static_cast<double>(fewest)) {
      if (!host.is_halo(step)) {
        guest.outlet = std::min(guest.outlet, step.sparseness);
        return false;
      }
    } else if (guest.stands_out(step) && host.stands_out(step)) {
      guest.has_shore = host.has_shore = true;
      return false;
    }
    host = {host.points + guest.points, host.log_sparseness + guest.log_sparseness,
            host.has_shore || guest.has_shore,
            host.points < static_cast<double>(fewest) ? std::min(host.outlet, guest.outlet)
                                                      : host.outlet};
    return sets.join(small, large);
  };
  // Scattered points that were too far to be halo can add up to a region, which has no shore.
  for (bool joined = true; joined;) {
    joined = false;
    for (const DotStep& step : terrain.steps) joined |= take(step);
  }
  std::vector<int> region_of;
  region_of.reserve(dots.dot_of.size());
  for (const Index dot : dots.dot_of) region_of.push_back(static_cast<int>(sets.find(dot)));
  return region_of;
}

Island describe_island(const Matrix& map, const Positions& dots, std::span<const Index> rows) {
  std::vector<double> middle(dots.dimensions);
  std::vector<double> along(rows.size());
  for (std::size_t axis = 0; axis < middle.size(); ++axis) {
    std::ranges::transform(rows, along.begin(), [&](Index row) { return dots.of(row)[axis]; });
    middle[axis] = quantile(along, 0.5);
  }
  const Index central = std::ranges::min(rows, {}, [&](Index row) {
    double square = 0;
    for (std::size_t axis = 0; axis < middle.size(); ++axis) {
      square += (dots.of(row)[axis] - middle[axis]) * (dots.of(row)[axis] - middle[axis]);
    }
    return square;
  });
  return {rows.size(), map(central, 0), map.cols > 1 ? map(central, 1) : 0};
}

/// Of the values that lie within the length of their bulk from that bulk.
double printed_extent(const std::vector<double>& values) {
  constexpr double kTail = 0.005;
  const auto last = static_cast<double>(values.size() - 1);
  const double tail = values.size() < 4 ? 0 : std::max(kTail, 1.25 / last);
  const double low = quantile(values, tail);
  const double high = quantile(values, 1 - tail);
  double least = low;
  double most = high;
  for (const double value : values) {
    if (value < low - (high - low) || value > high + (high - low)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  return most - least;
}

}  // namespace

Positions printed(const Matrix& map) {
  // Floats still tell dots apart this far out.
  constexpr double kFarthestDot = 1e6;
  const std::size_t axes = std::min(map.cols, kPrintedAxes);
  std::vector<double> middle(axes);
  std::vector<double> along(map.rows);
  double side = 0;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    for (std::size_t row = 0; row < map.rows; ++row) along[row] = map(row, axis);
    middle[axis] = quantile(along, 0.5);
    side = std::max(side, printed_extent(along));
  }
  Positions dots{axes, std::vector<float>(map.rows * axes)};
  for (std::size_t row = 0; side > 0 && row < map.rows; ++row) {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const double place = (map(row, axis) - middle[axis]) / side * kDotsAcross;
      dots.of(row)[axis] = static_cast<float>(std::clamp(place, -kFarthestDot, kFarthestDot));
    }
  }
  return dots;
}

std::size_t smallest_island(std::size_t points) {
  return std::max<std::size_t>(8, std::lround(std::sqrt(static_cast<double>(points)) / 7));
}

MapIslands find_islands(const Matrix& map, Run& run) {
  return find_islands(map, printed(map), index_range(0, map.rows), run);
}

MapIslands find_islands(const Matrix& map, const Positions& dots, std::span<const Index> rows,
                        Run& run) {
  if (rows.empty()) return {};
  const std::size_t fewest = smallest_island(rows.size());
  const InkedDots inked = ink_dots(dots, rows);
  MapIslands found{join_dots(inked, survey_dots(inked, fewest, run), fewest), {}};
  if (number_by_size(found.island_of, fewest) == 0) std::ranges::fill(found.island_of, 0);
  for (std::vector<Index>& members : rows_by_set(found.island_of)) {
    for (Index& member : members) member = rows[member];
    found.islands.push_back(describe_island(map, dots, members));
  }
  return found;
}

}  // namespace truemap
