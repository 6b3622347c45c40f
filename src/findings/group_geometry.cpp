// Spreads and distances of groups from mean squared distances, as in Gower's scaling. For Euclidean
// rows these are the RMS radius and the distance between centroids, which take linear time.

#include <algorithm>
#include <cmath>

#include "base/buffer.hpp"
#include "base/thresholds.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "space/used_columns.hpp"

namespace truemap {
namespace {

/// In a unit in which no square overflows.
struct GroupGeometry {
  std::vector<double> squared_spreads;
  /// Between the compared groups, above the diagonal.
  Matrix squared_distances;
  std::vector<bool> is_sampled;

  GroupGeometry(std::size_t groups, std::size_t compared)
      : squared_spreads(groups), squared_distances(compared, compared), is_sampled(groups) {}
};

/// Leaves the centroid in `center`.
double squared_radius(const DataView& view, std::span<const Index> rows, double unit,
                      std::vector<double>& center) {
  const auto count = static_cast<double>(rows.size());
  center.assign(column_count(view), 0);
  std::vector<double> unstored(center.size(), count);
  for (const Index row : rows) {
    for_each_cell(view, row, [&](std::size_t c, double value) { center[c] += value / unit; });
  }
  for (double& mean : center) mean /= count;
  double squares = 0;
  for (const Index row : rows) {
    for_each_cell(view, row, [&](std::size_t c, double value) {
      squares += (value / unit - center[c]) * (value / unit - center[c]);
      --unstored[c];
    });
  }
  for (std::size_t c = 0; c < center.size(); ++c)
    squares += unstored[c] > 0 ? unstored[c] * center[c] * center[c] : 0;
  return squares / count;
}

GroupGeometry geometry_by_centroids(const DataView& view, double unit, const RowSets& groups,
                                    std::size_t compared, Run& run) {
  GroupGeometry found(groups.size(), compared);
  std::vector<std::vector<double>> centers(compared);
  run.parallel_for(groups.size(), [&](std::size_t group, std::size_t) {
    std::vector<double> center;
    found.squared_spreads[group] = squared_radius(view, groups[group], unit, center);
    if (group < compared) centers[group] = std::move(center);
  });
  run.parallel_for(compared, [&](std::size_t a, std::size_t) {
    for (std::size_t b = a + 1; b < compared; ++b) {
      double squares = 0;
      for (std::size_t c = 0; c < centers[a].size(); ++c) {
        squares += (centers[a][c] - centers[b][c]) * (centers[a][c] - centers[b][c]);
      }
      found.squared_distances(a, b) = squares;
    }
  });
  return found;
}

struct MeanSquare {
  double sum = 0;
  double pairs = 0;

  double mean() const { return sum / pairs; }
};

/// The mean squared distances from the points of each group, to the others of that group and, for a
/// compared one, to each later compared one. Missing pairs are left out.
std::vector<std::vector<MeanSquare>> mean_squares(const Distances& distances, const RowSets& groups,
                                                  std::size_t compared, Run& run) {
  constexpr std::size_t kRowsAtOnce = 16;
  std::vector<Index> points;
  std::vector<std::size_t> starts{0};
  std::vector<std::pair<std::size_t, std::size_t>> tasks;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t i = 0; i < groups[group].size(); i += kRowsAtOnce)
      tasks.emplace_back(group, points.size() + i);
    points.insert(points.end(), groups[group].begin(), groups[group].end());
    starts.push_back(points.size());
  }
  const auto columns = distances.columns(points);
  std::vector<std::vector<MeanSquare>> parts(tasks.size());
  run.parallel_for(tasks.size(), [&](std::size_t task, std::size_t) {
    const auto [group, first] = tasks[task];
    const std::size_t count = std::min(kRowsAtOnce, starts[group + 1] - first);
    const std::size_t end_group = std::max(group + 1, compared);
    const std::size_t begin = starts[group] / kernels::kStrip * kernels::kStrip;
    const std::size_t width = round_up(starts[end_group] - begin, kernels::kStrip);
    FloatBuffer tile(count * width);
    columns->tile(std::span(points).subspan(first, count), begin, width, tile.data(), width);
    for (std::size_t other = group; other < end_group; ++other) {
      MeanSquare total;
      for (std::size_t r = 0; r < count; ++r) {
        for (std::size_t at = starts[other]; at < starts[other + 1]; ++at) {
          const double distance = tile.data()[r * width + at - begin];
          if (distance < kUnknown && at != first + r)
            total = {total.sum + distance * distance, total.pairs + 1};
        }
      }
      parts[task].push_back(total);
    }
  });
  std::vector<std::vector<MeanSquare>> totals(groups.size());
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    std::vector<MeanSquare>& own = totals[tasks[task].first];
    own.resize(parts[task].size());
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] = {own[i].sum + parts[task][i].sum, own[i].pairs + parts[task][i].pairs};
  }
  return totals;
}

GroupGeometry geometry_by_pairs(const Distances& distances, const RowSets& groups,
                                std::size_t compared, Run& run) {
  const std::size_t most = distances.size() <= thresholds().exact_rows
                               ? distances.size()
                               : sampled_for_geometry(groups.size());
  GroupGeometry found(groups.size(), compared);
  RowSets samples;
  for (const auto& rows : groups) samples.push_back(drawn_by_lot(rows, most));
  const auto squares = mean_squares(distances, samples, compared, run);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    // Of all ordered pairs, one in `size` is a point with itself.
    const auto size = static_cast<double>(groups[group].size());
    found.squared_spreads[group] = size > 1 ? squares[group][0].mean() * (size - 1) / size / 2 : 0;
    found.is_sampled[group] = groups[group].size() > most;
  }
  for (std::size_t a = 0; a < compared; ++a) {
    for (std::size_t b = a + 1; b < compared; ++b) {
      const double square =
          squares[a][b - a].mean() - found.squared_spreads[a] - found.squared_spreads[b];
      found.squared_distances(a, b) = square < 0 ? 0 : square;
    }
  }
  return found;
}

}  // namespace

std::size_t sampled_for_geometry(std::size_t groups) {
  constexpr std::size_t kInAll = 4000;
  constexpr std::size_t kFewest = 30;
  return std::max(kFewest, kInAll / groups);
}

void measure_groups(const Scene& scene, const Groups& groups, Grouping& grouping) {
  constexpr std::size_t kMostCentroidCells = 20'000'000;
  const std::size_t compared = std::min(groups.size(), kMostComparedGroups);
  const Distances& distances = scene.space.distances();
  const Values slots = in_slots(scene.space.values(), scene.space.columns().used);
  const DataView& values = slots.view;
  const GroupGeometry in_data =
      scene.space.is_euclidean() && groups.size() * column_count(values) <= kMostCentroidCells
          ? geometry_by_centroids(values, distances.unit(), groups.rows, compared, scene.run)
          : geometry_by_pairs(distances, groups.rows, compared, scene.run);
  const GroupGeometry in_map = geometry_by_centroids(scene.map.view(), scene.in_map.unit(),
                                                     groups.rows, compared, scene.run);
  for (std::size_t a = 0; a < groups.size(); ++a) {
    Group& group = grouping.groups[a];
    group.data_spread = std::sqrt(in_data.squared_spreads[a]) * distances.unit();
    group.map_spread = std::sqrt(in_map.squared_spreads[a]) * scene.in_map.unit();
    group.estimated = in_data.is_sampled[a];
    grouping.distances_estimated = grouping.distances_estimated || group.estimated;
    for (std::size_t b = a + 1; b < compared; ++b) {
      grouping.distances.push_back({a, b,
                                    std::sqrt(in_data.squared_distances(a, b)) * distances.unit(),
                                    std::sqrt(in_map.squared_distances(a, b)) * scene.in_map.unit(),
                                    in_data.is_sampled[a] || in_data.is_sampled[b]});
    }
  }
}

}  // namespace truemap
