#include "space/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kPointsCompared = 5000;
constexpr std::size_t kMostPieces = 20000;

/// A point of a piece not yet joined, with its shortest link to those that are.
struct Outsider {
  Edge link;
  std::size_t piece;
};

/// Each piece's share of about `wanted` points, spread over it.
std::vector<Outsider> choose_candidates(const Pieces& pieces, std::size_t size,
                                        std::size_t wanted) {
  std::vector<Outsider> candidates;
  const std::size_t step = (size + wanted - 1) / wanted;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (std::size_t at = 0; at < pieces[piece].size(); at += step) {
      candidates.push_back({{0, pieces[piece][at], kUnknown}, piece});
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

Pieces find_pieces(const NeighborGraph& graph, Run& run) {
  constexpr std::size_t kPointsBetweenPolls = 4096;
  Pieces pieces;
  std::vector<bool> seen(graph.size());
  for (Index first = 0; first < graph.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<Index>& piece = pieces.emplace_back(1, first);
    for (std::size_t at = 0; at < piece.size(); ++at) {
      if (at % kPointsBetweenPolls == 0) run.poll();
      for (const Index other : graph.neighbors(piece[at])) {
        if (!seen[other]) piece.push_back(other);
        seen[other] = true;
      }
    }
  }
  std::ranges::stable_sort(pieces, std::greater(), [](const auto& piece) { return piece.size(); });
  return pieces;
}

std::vector<Edge> find_bridges(const Distances& distances, const NeighborGraph& graph,
                               const Pieces& pieces, Run& run) {
  if (pieces.size() > kMostPieces) {
    throw InputError(
        fmt::format("the neighbour graph is in {} pieces, and at most {} can be joined; use more "
                    "neighbours than {}",
                    pieces.size(), kMostPieces, graph.k));
  }
  // A sample could miss the few pairs that are known.
  std::vector<Outsider> outside = choose_candidates(
      pieces, graph.size(), distances.has_missing() ? graph.size() : kPointsCompared);
  std::vector<Edge> bridges;
  std::vector<Index> rows;
  std::vector<float> lengths(outside.size());
  // Prim's algorithm, a piece at a time.
  for (std::size_t joined = 0; bridges.size() + 1 < pieces.size();) {
    std::vector<Index> newcomers;
    rows.clear();
    for (const Outsider& candidate : outside) {
      (candidate.piece == joined ? newcomers : rows).push_back(candidate.link.to);
    }
    std::erase_if(outside, [&](const Outsider& candidate) { return candidate.piece == joined; });
    for (const Index from : newcomers) {
      run.poll();
      distances.list(from, rows, lengths.data());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (lengths[i] < outside[i].link.length) outside[i].link = {from, rows[i], lengths[i]};
      }
    }
    const Outsider nearest =
        std::ranges::min(outside, {}, [](const Outsider& other) { return other.link.length; });
    if (nearest.link.length >= kUnknown) {
      throw InputError(fmt::format("no chain of known distances leads from row {} to row {}",
                                   pieces[0][0] + 1, nearest.link.to + 1));
    }
    bridges.push_back(shorten(nearest.link, distances, graph));
    joined = nearest.piece;
  }
  return bridges;
}

std::string describe_pieces(const Pieces& pieces, std::size_t k) {
  constexpr std::size_t kMostShown = 8;
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < std::min(pieces.size(), kMostShown); ++i) {
    sizes.push_back(pieces[i].size());
  }
  return fmt::format(
      "With {} {} each, the points fall into {} pieces, {}of {} and {} points. They were joined "
      "where they come closest, so how the pieces lie to each other means little.",
      k, k == 1 ? "neighbour" : "neighbours", pieces.size(),
      pieces.size() > kMostShown ? "the largest " : "",
      fmt::join(sizes.begin(), sizes.end() - 1, ", "), sizes.back());
}

}  // namespace truemap
