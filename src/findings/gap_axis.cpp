#include "findings/gap_axis.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "base/run.hpp"

namespace truemap {
namespace {

/// Over the known distances above 0, which leaves out a point itself. NaN unless they are a quarter
/// of all.
double mean_known_square(std::span<const float> distances) {
  // Separate sums, so that the compiler may use vectors.
  constexpr std::size_t kLanes = 8;
  std::array<float, kLanes> sums{};
  std::array<float, kLanes> counts{};
  const auto add = [&](std::size_t lane, float distance) {
    const bool counted = distance > 0 && distance < std::numeric_limits<float>::max();
    sums[lane] += counted ? distance * distance : 0.0F;
    counts[lane] += counted ? 1.0F : 0.0F;
  };
  std::size_t at = 0;
  for (; at + kLanes <= distances.size(); at += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) add(lane, distances[at + lane]);
  }
  for (; at < distances.size(); ++at) add(0, distances[at]);
  double sum = 0;
  double count = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    sum += sums[lane];
    count += counts[lane];
  }
  return 4 * count >= static_cast<double>(distances.size()) && std::isfinite(sum)
             ? sum / count
             : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

double lot_of(Index row) { return Random(0, row).uniform(); }

std::vector<Index> drawn_by_lot(std::span<const Index> rows, std::size_t count) {
  std::vector<std::pair<double, Index>> lots;
  lots.reserve(rows.size());
  for (const Index row : rows) lots.emplace_back(lot_of(row), row);
  std::vector<Index> drawn(std::min(count, rows.size()));
  const auto end = lots.begin() + std::ssize(drawn);
  std::ranges::nth_element(lots, end);
  std::sort(lots.begin(), end);
  for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] = lots[i].second;
  return drawn;
}

GapAxis::GapAxis(const Distances& distances, const SideRows& sides) {
  constexpr std::size_t kAnchors = 2 * kernels::kStrip;
  for (const std::size_t side : {0, 1}) {
    anchors_[side] = drawn_by_lot(sides[side], kAnchors);
    columns_[side] = distances.columns(anchors_[side]);
  }
}

std::vector<double> GapAxis::project(std::span<const Index> rows) const {
  std::vector<double> positions(rows.size());
  const Chunks chunks{rows.size(), 32};
  for (const std::size_t side : {0, 1}) {
    const std::size_t stride = round_up(anchors_[side].size(), kernels::kStrip);
    FloatBuffer tile(chunks.size * stride);
    for (std::size_t chunk = 0; chunk < chunks.count(); ++chunk) {
      columns_[side]->tile(chunks.of(rows, chunk), 0, stride, tile.data(), stride);
      for (std::size_t i = 0; i < chunks.length(chunk); ++i) {
        const double square = mean_known_square({&tile[i * stride], anchors_[side].size()});
        positions[chunks.begin(chunk) + i] += side == 0 ? square : -square;
      }
    }
  }
  return positions;
}

Bend measure_bend(const Distances& distances, const SideRows& ends, std::span<const Index> middle) {
  constexpr std::size_t kFewest = 4;
  const std::array sets{drawn_by_lot(ends[0], kernels::kStrip),
                        drawn_by_lot(ends[1], kernels::kStrip),
                        drawn_by_lot(middle, kernels::kStrip)};
  if (sets[0].size() < kFewest || sets[1].size() < kFewest) return {};
  const auto mean_square = [&](std::size_t first, std::size_t second) {
    return mean_known_square(distance_table(distances, sets[first], sets[second]));
  };
  // All but the result are squares.
  std::array spread{mean_square(0, 0) / 2, mean_square(1, 1) / 2, 0.0};
  const auto apart = [&](std::size_t first, std::size_t second) {
    return mean_square(first, second) - spread[first] - spread[second];
  };
  const double line = apart(0, 1);
  if (!(line > 0)) return {};
  if (sets[2].size() < kFewest) return {std::sqrt(line), 0};
  spread[2] = mean_square(2, 2) / 2;
  const double to_first = apart(0, 2);
  const double excess = line + to_first - apart(1, 2);
  const double offset = to_first - excess * excess / (4 * line);
  const auto error = [&](std::size_t set) {
    return spread[set] / static_cast<double>(sets[set].size());
  };
  const bool is_sure = offset > 2 * (error(2) + (error(0) + error(1)) / 4);
  return {std::sqrt(line), is_sure ? std::sqrt(offset) : 0};
}

std::vector<float> distance_table(const Distances& distances, std::span<const Index> rows,
                                  std::span<const Index> columns) {
  const std::size_t stride = round_up(columns.size(), kernels::kStrip);
  FloatBuffer tile(rows.size() * stride);
  distances.columns(columns)->tile(rows, 0, stride, tile.data(), stride);
  std::vector<float> table;
  table.reserve(rows.size() * columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    table.insert(table.end(), &tile[i * stride], &tile[i * stride] + columns.size());
  }
  return table;
}

}  // namespace truemap
