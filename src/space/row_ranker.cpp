#include "space/row_ranker.hpp"

#include <algorithm>
#include <limits>

#include "base/buffer.hpp"
#include "kernels/scans.hpp"

namespace truemap {
namespace {

constexpr double kLargestFloat = std::numeric_limits<float>::max();

}  // namespace

float bound_on_nearest(std::span<const float> row, std::size_t count, std::vector<float>& scratch) {
  // The groups' minima are distances to different points.
  scratch.resize(round_up(3 * count, kWidestVector));
  kernels::group_minima(row, scratch);
  const auto bound = scratch.begin() + static_cast<std::ptrdiff_t>(count - 1);
  std::ranges::nth_element(scratch, bound);
  return *bound;
}

RowRanker::RowRanker(const Distances& distances)
    : distances_(distances),
      selected_(distances.size() + kWidestVector),
      selected_rows_(selected_.size()),
      close_(selected_.size()),
      close_positions_(selected_.size()) {}

void RowRanker::look_from(Index point, const float* row) {
  point_ = point;
  selected_below_ = 0;
  selected_count_ = 0;
  row_ = {row, distances_.size()};
  tolerance_ = distances_.tolerance(point);
  // The bounds are floats themselves.
  tolerance_.relative += 2 * kFloatRounding;
}

float RowRanker::lower(double distance) const {
  distance = std::min(distance, kLargestFloat);
  return static_cast<float>(distance - tolerance_.at(distance));
}

float RowRanker::upper(double distance) const {
  return static_cast<float>(std::min(distance + tolerance_.at(distance), kLargestFloat));
}

void RowRanker::select_below(float limit) {
  if (limit <= selected_below_) return;
  selected_below_ = limit;
  selected_count_ =
      kernels::select_between(row_, 0, limit, selected_.data(), selected_rows_.data());
  std::fill_n(selected_.data() + selected_count_, kWidestVector, kUnknown);
}

std::size_t RowRanker::select_again(float low, float high) {
  select_below(high);
  return kernels::select_between({selected_.data(), selected_count_}, low, high, close_.data(),
                                 close_positions_.data());
}

const std::vector<Neighbor>& RowRanker::nearest(std::size_t count) {
  const float bound = bound_on_nearest(row_, count, minima_);
  const std::size_t candidates = select_again(0, upper(bound + 2 * tolerance_.at(bound)));

  nearest_.clear();
  // Candidates come in row order, so enough twins of the point end the search.
  for (std::size_t i = 0, twins = 0; i < candidates && twins < count; ++i) {
    const Index other = selected_rows_[close_positions_[i]];
    nearest_.push_back({distances_.exact(point_, other), other});
    twins += nearest_.back().distance == 0 ? 1 : 0;
  }
  if (nearest_.size() > count) {
    std::ranges::nth_element(nearest_, nearest_.begin() + static_cast<std::ptrdiff_t>(count));
    nearest_.resize(count);
  }
  std::ranges::sort(nearest_);
  return nearest_;
}

const std::vector<Index>& RowRanker::ranks(std::span<const Index> others) {
  // Both the target's float and another's may be off.
  const auto slack = [&](Index other) { return 2 * tolerance_.at(row_[other]); };
  float limit = 0;
  for (const Index other : others) limit = std::max(limit, upper(row_[other] + slack(other)));
  select_below(limit);
  settled_.clear();
  ranks_.clear();
  for (const Index other : others) {
    const float low = lower(row_[other] - slack(other));
    const float high = upper(row_[other] + slack(other));
    const auto counts = kernels::count_below({selected_.data(), selected_count_}, low, high);
    const bool alone = counts.high - counts.low == 1;
    const std::size_t close = alone ? 0 : count_close_calls_before(other, low, high);
    ranks_.push_back(static_cast<Index>(counts.low + close + 1));
  }
  return ranks_;
}

std::size_t RowRanker::count_close_calls_before(Index target_row, float low, float high) {
  const Neighbor target{distances_.exact(point_, target_row), target_row};
  constexpr double kUnsettled = -1;
  settled_.resize(selected_count_, kUnsettled);
  const std::size_t close = select_again(low, high);
  std::size_t before = 0;
  for (const Index position : std::span(close_positions_).first(close)) {
    const Index other = selected_rows_[position];
    if (settled_[position] == kUnsettled) settled_[position] = distances_.exact(point_, other);
    before += Neighbor{settled_[position], other} < target ? 1 : 0;
  }
  return before;
}

}  // namespace truemap
