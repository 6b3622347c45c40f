// The diffusion map of Coifman and Lafon, on the neighbour graph.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

#include "base/spelling.hpp"
#include "base/squared.hpp"
#include "base/statistics.hpp"
#include "manifold/manifold.hpp"
#include "manifold/methods.hpp"
#include "manifold/random_walk.hpp"
#include "spectral/unsolved.hpp"

namespace truemap {
namespace {

/// The graph's lengths, with no bridge longer than `longest`.
std::vector<double> with_short_bridges(const NeighborGraph& graph, double longest) {
  std::vector<double> lengths = graph.lengths;
  for (const Edge& bridge : graph.bridges) {
    for (const auto& [from, to] : {std::pair(bridge.from, bridge.to), {bridge.to, bridge.from}}) {
      for (std::size_t at = graph.starts[from]; at < graph.starts[from + 1]; ++at) {
        if (graph.targets[at] == to) lengths[at] = std::min(lengths[at], longest);
      }
    }
  }
  return lengths;
}

/// The longest edge of the minimum spanning tree, by Prim's algorithm, with the bridges free.
double widest_gap(const NeighborGraph& graph, Run& run) {
  const std::vector<double> lengths = with_short_bridges(graph, 0);
  std::vector<double> offered(graph.size(), kUnknown);
  std::priority_queue<Neighbor, std::vector<Neighbor>, std::greater<>> queue;
  queue.push({0, 0});
  double gap = 0;
  for (std::size_t step = 0; !queue.empty(); ++step) {
    if (step % 4096 == 0) run.poll();
    const Neighbor next = queue.top();
    queue.pop();
    if (next.distance > offered[next.row]) continue;
    offered[next.row] = -1;
    gap = std::max(gap, next.distance);
    for (std::size_t at = graph.starts[next.row]; at < graph.starts[next.row + 1]; ++at) {
      const Index other = graph.targets[at];
      if (lengths[at] < offered[other]) queue.push({offered[other] = lengths[at], other});
    }
  }
  return gap;
}

/// Narrow enough to fade within the neighbours, but so wide that no point is cut off.
double choose_bandwidth(const NeighborGraph& graph, Run& run) {
  constexpr std::size_t kTypicalNeighbor = 10;
  std::vector<double> reaches;
  for (std::size_t point = 0; point < graph.size(); ++point) {
    const auto lengths = graph.lengths_from(point);
    reaches.push_back(lengths[std::min({kTypicalNeighbor, (graph.k + 1) / 2, lengths.size()}) - 1]);
  }
  const double bandwidth = std::max(median(std::move(reaches), 0), widest_gap(graph, run));
  return bandwidth > 0 ? bandwidth : 1;
}

}  // namespace

MapResult map_by_diffusion(const Space& space, const MapOptions& options, Run& run) {
  const Manifold manifold(space, options.neighbors.value_or(kDefaultNeighbors), run);
  const NeighborGraph& graph = manifold.graph();
  const double unit = manifold.distances().unit();
  const double bandwidth =
      options.bandwidth ? *options.bandwidth / unit : choose_bandwidth(graph, run);
  const double alpha = options.density_normalization.value_or(kDefaultDensityNormalization);
  const int time = options.diffusion_time.value_or(kDefaultDiffusionTime);

  std::vector<double> weights = with_short_bridges(graph, 2 * bandwidth);
  std::vector<double> gains(graph.size());
  for (std::size_t point = 0; point < graph.size(); ++point) {
    double density = 1;
    for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
      density += weights[at] = weights[at] > 0 ? std::exp(-squared(weights[at] / bandwidth)) : 1;
    }
    gains[point] = std::pow(density, -alpha);
  }
  std::vector<double> stays(graph.size());
  for (std::size_t point = 0; point < graph.size(); ++point) {
    stays[point] = gains[point] * gains[point];
    for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
      weights[at] *= gains[point] * gains[graph.targets[at]];
    }
  }

  Eigenpairs modes;
  try {
    modes = walk_modes(graph, weights, stays, static_cast<std::size_t>(options.dimensions), run);
  } catch (const Unsolved&) {
    const double usual = choose_bandwidth(graph, run);
    if (bandwidth >= usual) throw;
    throw InputError(fmt::format(
        "{} {:g} is too narrow for this data: the walk hardly leaves a point, so no axis stands "
        "out; raise it, or leave it to be chosen ({:.3g})",
        spelled("bandwidth"), bandwidth * unit, usual * unit));
  }
  for (std::size_t point = 0; point < graph.size(); ++point) {
    for (std::size_t axis = 0; axis < modes.values.size(); ++axis) {
      modes.vectors(point, axis) *= std::pow(modes.values[axis], time);
    }
  }
  const auto shown = std::span(modes.values).first(std::min<std::size_t>(modes.values.size(), 5));
  MapResult result = manifold.result(
      modes.vectors, options.dimensions,
      fmt::format(
          "Its walk through {} has the bandwidth {:.6g} and the leading eigenvalues {:.6g}.",
          manifold.describe_links(), options.bandwidth.value_or(bandwidth * unit),
          fmt::join(shown, ", ")));
  if (modes.values.front() > 1 - 1e-10) {
    result.notes.emplace_back(
        "At this bandwidth the walk cannot reach all points, so the map only shows which are cut "
        "off. Raise the bandwidth, or leave it to be chosen.");
  }
  if (time > 1 && std::pow(std::abs(modes.values.back()), time) < 1e-9) {
    result.notes.push_back(fmt::format(
        "After {} steps the walk has mixed, and the last axis has shrunk to almost nothing. Lower "
        "the diffusion time.",
        time));
  }
  return result;
}

}  // namespace truemap
