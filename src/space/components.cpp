// Connected components by breadth-first search, joined into a minimum spanning tree by Prim's
// algorithm.

#include "space/components.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kPointsCompared = 5000;
constexpr std::size_t kMostComponents = 20000;

/// A point of a component not yet joined, with its shortest link to those that are.
struct BridgeCandidate {
  Edge link;
  std::size_t component;
};

/// Each component's share of about `wanted` points, spread over it.
std::vector<BridgeCandidate> choose_candidates(const Components& components, std::size_t size,
                                               std::size_t wanted) {
  std::vector<BridgeCandidate> candidates;
  const std::size_t step = (size + wanted - 1) / wanted;
  for (std::size_t component = 0; component < components.size(); ++component) {
    for (std::size_t at = 0; at < components[component].size(); at += step) {
      candidates.push_back({{0, components[component][at], kUnknown}, component});
    }
  }
  return candidates;
}

/// Walks both ends along the graph for as long as that brings them closer.
Edge shorten(Edge bridge, const Distances& distances, const NeighborGraph& graph) {
  bridge.length = distances.exact(bridge.from, bridge.to);
  for (int ends_at_rest = 0; ends_at_rest < 2; std::swap(bridge.from, bridge.to)) {
    ++ends_at_rest;
    for (const Index other : graph.neighbors(bridge.to)) {
      const double length = distances.exact(bridge.from, other);
      if (length >= bridge.length) continue;
      bridge = {bridge.from, other, length};
      ends_at_rest = 0;
    }
  }
  return bridge;
}

}  // namespace

Components connected_components(const NeighborGraph& graph, Run& run) {
  constexpr std::size_t kPointsBetweenPolls = 4096;
  Components components;
  std::vector<bool> seen(graph.size());
  for (Index first = 0; first < graph.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<Index>& component = components.emplace_back(1, first);
    for (std::size_t at = 0; at < component.size(); ++at) {
      if (at % kPointsBetweenPolls == 0) run.poll();
      for (const Index other : graph.neighbors(component[at])) {
        if (!seen[other]) component.push_back(other);
        seen[other] = true;
      }
    }
  }
  std::ranges::stable_sort(components, std::greater(),
                           [](const auto& component) { return component.size(); });
  return components;
}

std::vector<Edge> find_bridges(const Distances& distances, const NeighborGraph& graph,
                               const Components& components, Run& run) {
  if (components.size() > kMostComponents) {
    throw InputError(
        fmt::format("the neighbour graph is in {} pieces, and at most {} can be joined; use more "
                    "neighbours than {}",
                    components.size(), kMostComponents, graph.k));
  }
  // A sample could miss the few pairs that are known.
  std::vector<BridgeCandidate> outside = choose_candidates(
      components, graph.size(), distances.has_missing() ? graph.size() : kPointsCompared);
  std::vector<Edge> bridges;
  std::vector<Index> rows;
  std::vector<float> lengths(outside.size());
  for (std::size_t joined = 0; bridges.size() + 1 < components.size();) {
    std::vector<Index> just_joined;
    rows.clear();
    for (const BridgeCandidate& candidate : outside) {
      (candidate.component == joined ? just_joined : rows).push_back(candidate.link.to);
    }
    std::erase_if(outside,
                  [&](const BridgeCandidate& candidate) { return candidate.component == joined; });
    for (const Index from : just_joined) {
      run.poll();
      distances.list(from, rows, lengths.data());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (lengths[i] < outside[i].link.length) outside[i].link = {from, rows[i], lengths[i]};
      }
    }
    const BridgeCandidate nearest = std::ranges::min(
        outside, {}, [](const BridgeCandidate& other) { return other.link.length; });
    if (nearest.link.length >= kUnknown) {
      throw InputError(fmt::format("no chain of known distances leads from row {} to row {}",
                                   components[0][0] + 1, nearest.link.to + 1));
    }
    bridges.push_back(shorten(nearest.link, distances, graph));
    joined = nearest.component;
  }
  return bridges;
}

std::string describe_components(const Components& components, std::size_t k) {
  constexpr std::size_t kMostShown = 8;
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < std::min(components.size(), kMostShown); ++i) {
    sizes.push_back(components[i].size());
  }
  return fmt::format(
      "With {} {} each, the points fall into {} pieces, {}of {} and {} points. They were joined "
      "where they come closest, so how the pieces lie to each other means little.",
      k, k == 1 ? "neighbour" : "neighbours", components.size(),
      components.size() > kMostShown ? "the largest " : "",
      fmt::join(sizes.begin(), sizes.end() - 1, ", "), sizes.back());
}

}  // namespace truemap
