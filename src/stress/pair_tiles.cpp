#include "stress/pair_tiles.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "kernels/forces.hpp"

namespace truemap {
namespace {

using kernels::kBlock;

constexpr std::size_t kTile = kBlock * kBlock;

bool fits_in_memory(std::size_t blocks) {
  constexpr double kMostBytes = 1e9;
  const auto bytes = static_cast<double>(blocks * blocks * kTile * sizeof(float));
  return bytes <= std::min(kMostBytes, memory_limit() / 4);
}

}  // namespace

PairTiles::PairTiles(const Distances& distances, std::span<const Index> points, Run& run)
    : columns_(distances.columns(points)),
      points_(points),
      blocks_{points.size(), kBlock},
      stored_(fits_in_memory(blocks_.count())),
      // The spare tile is for the kernels, which read ahead.
      tiles_(((stored_ ? blocks_.count() * blocks_.count() : run.workers()) + 1) * kTile) {
  if (!stored_) return;
  const std::size_t count = blocks_.count();
  run.parallel_stage("Measuring distances", count,
                     [&](std::size_t pivot_block, std::size_t worker) {
                       for (std::size_t point_block = 0; point_block < count; ++point_block) {
                         if (worker == ThreadPool::kCaller) run.poll();
                         compute(pivot_block, point_block,
                                 tiles_.data() + (pivot_block * count + point_block) * kTile);
                       }
                     });
}

const float* PairTiles::tile(std::size_t pivot_block, std::size_t point_block, std::size_t worker) {
  if (stored_) return tiles_.data() + (pivot_block * blocks_.count() + point_block) * kTile;
  compute(pivot_block, point_block, tiles_.data() + worker * kTile);
  return tiles_.data() + worker * kTile;
}

void PairTiles::compute(std::size_t pivot_block, std::size_t point_block, float* out) const {
  columns_->tile(blocks_.of(points_, pivot_block), blocks_.begin(point_block), kBlock, out, kBlock);
}

}  // namespace truemap
