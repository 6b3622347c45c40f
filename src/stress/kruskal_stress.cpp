// Kruskal's stress-1, with isotonic regression by the pool adjacent violators algorithm (PAVA).

#include "stress/kruskal_stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/machine.hpp"
#include "base/vectors.hpp"

namespace truemap {

KruskalStress::KruskalStress(const Distances& distances, std::size_t axes, Run& run)
    : axes_(axes), run_(run) {
  const std::size_t size = distances.size();
  const std::size_t count = size * (size - 1) / 2;
  // A perfect map has a pool for each pair, once in its part and once in the whole, and a step.
  require_memory(static_cast<double>(count) * (sizeof(Pair) + 2 * sizeof(Pool) + sizeof(Step)),
                 fmt::format("ordering the pairs of {} rows", size));
  pairs_.resize(count);
  run.parallel_stage("Measuring pairs", size, [&](std::size_t row, std::size_t) {
    const auto first = static_cast<Index>(row);
    for (Index second = 0; second < first; ++second) {
      pairs_[row * (row - 1) / 2 + second] = {distances.exact(first, second), first, second};
    }
  });
  std::erase_if(pairs_, [](const Pair& pair) { return !(pair.length < kUnknown); });
  for (const Pair& pair : pairs_) data_squares_ += pair.length * pair.length;
  sort_pairs();
  cut_into_parts();
}

/// In runs that are then merged, so that threads share it and it can be cancelled.
void KruskalStress::sort_pairs() {
  Chunks runs{pairs_.size(), std::size_t{1} << 19};
  run_.parallel_stage("Ordering pairs", runs.count(), [&](std::size_t chunk, std::size_t) {
    std::ranges::sort(runs.of(pairs_, chunk), {}, &Pair::length);
  });
  while (runs.count() > 1) {
    const std::size_t half = std::exchange(runs.size, 2 * runs.size);
    run_.parallel_for(runs.count(), [&](std::size_t chunk, std::size_t) {
      const auto both = runs.of(pairs_, chunk);
      std::inplace_merge(both.data(), both.data() + std::min(half, both.size()),
                         both.data() + both.size(),
                         [](const Pair& a, const Pair& b) { return a.length < b.length; });
    });
  }
}

void KruskalStress::cut_into_parts() {
  const std::size_t wanted = std::max<std::size_t>(pairs_.size() / 64, 16'384);
  for (std::size_t begin = 0, end = 0; begin < pairs_.size(); begin = end) {
    while (end < pairs_.size() && pairs_[end].length == pairs_[begin].length) ++end;
    if (parts_.empty() || begin - parts_.back().begin >= wanted) parts_.push_back({.begin = begin});
    if (end - begin > 1) parts_.back().ties.emplace_back(begin, end);
    parts_.back().end = end;
  }
}

/// Sets each pair's length, and returns the sum of their squares.
double KruskalStress::measure(std::span<const double> map) {
  run_.parallel_for(parts_.size(), [&](std::size_t chunk, std::size_t) {
    Part& part = parts_[chunk];
    double squares = 0;
    for (Pair& pair : std::span(pairs_).subspan(part.begin, part.end - part.begin)) {
      const double square = squared_gap(map.subspan(pair.first * axes_, axes_),
                                        map.subspan(pair.second * axes_, axes_));
      squares += square;
      pair.length = std::sqrt(square);
    }
    part.squares = squares;
  });
  double squares = 0;
  for (const Part& part : parts_) squares += part.squares;
  return squares;
}

/// Pools adjacent violators. Any order of pooling ends in the same fit, so parts can go first.
void KruskalStress::pool(std::vector<Pool>& pools, Pool next) {
  while (!pools.empty() && pools.back().sum * next.count >= next.sum * pools.back().count) {
    next = {next.sum + pools.back().sum, next.count + pools.back().count};
    pools.pop_back();
  }
  pools.push_back(next);
}

void KruskalStress::fit(Part& part) {
  for (const auto& [begin, end] : part.ties) {
    std::ranges::sort(std::span(pairs_).subspan(begin, end - begin), {}, &Pair::length);
  }
  part.pools.clear();
  for (std::size_t at = part.begin; at < part.end; ++at) pool(part.pools, {pairs_[at].length, 1});
}

/// Half the gradient, times Σe². As ê is the closest fit, its own change adds nothing.
void KruskalStress::add_forces(Part& part, std::span<const double> map, std::span<const Step> steps,
                               double stress) const {
  part.gradient.assign(map.size(), 0);
  std::size_t at = part.begin;
  for (auto step = std::ranges::upper_bound(steps, at, {}, &Step::end); at < part.end; ++step) {
    const double fitted = step->fitted;
    for (const std::size_t end = std::min(part.end, step->end); at < end; ++at) {
      const Pair& pair = pairs_[at];
      const double gain = pair.length > 0 ? 1 - stress - fitted / pair.length : 0;
      for (std::size_t axis = 0; axis < axes_; ++axis) {
        const std::size_t a = pair.first * axes_ + axis;
        const std::size_t b = pair.second * axes_ + axis;
        const double force = gain * (map[a] - map[b]);
        part.gradient[a] += force;
        part.gradient[b] -= force;
      }
    }
  }
}

double KruskalStress::operator()(std::span<const double> map, std::span<double> gradient) {
  std::ranges::fill(gradient, 0);
  const double squares = measure(map);
  if (squares == 0) return 0;
  run_.parallel_for(parts_.size(), [&](std::size_t chunk, std::size_t) { fit(parts_[chunk]); });
  std::vector<Pool> pools;
  for (const Part& part : parts_) {
    for (const Pool& next : part.pools) pool(pools, next);
  }
  std::vector<Step> steps;
  steps.reserve(pools.size());
  double explained = 0;
  std::size_t end = 0;
  for (const Pool& each : pools) {
    end += static_cast<std::size_t>(each.count);
    steps.push_back({each.sum / each.count, end});
    explained += each.sum * steps.back().fitted;
  }
  const double stress = std::max(0.0, 1 - explained / squares);
  run_.parallel_for(parts_.size(), [&](std::size_t chunk, std::size_t) {
    add_forces(parts_[chunk], map, steps, stress);
  });
  for (const Part& part : parts_) {
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] += 2 * part.gradient[i] / squares;
  }
  return stress;
}

double KruskalStress::scale_of(std::span<const double> map) {
  const double squares = measure(map);
  return squares > 0 ? std::sqrt(data_squares_ / squares) : 0;
}

}  // namespace truemap
