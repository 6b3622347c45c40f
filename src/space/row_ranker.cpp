#include "space/row_ranker.hpp"

#include <algorithm>
#include <limits>

#include "base/buffer.hpp"
#include "kernels/overlaps.hpp"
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
  is_exact_row_filled_ = false;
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
  float bound = bound_on_nearest({selected_.data(), selected_count_}, count, minima_);
  if (bound == kUnknown) bound = bound_on_nearest(row_, count, minima_);
  const std::size_t candidates = select_again(0, upper(bound + slack(bound)));

  const bool has_row = has_exact_row(candidates - std::min(candidates, 2 * count));
  nearest_.clear();
  // Candidates come in row order, so enough twins of the point end the search.
  for (std::size_t i = 0, twins = 0; i < candidates && twins < count; ++i) {
    const Index other = selected_rows_[close_positions_[i]];
    nearest_.push_back({has_row ? exact_row_[other] : distances_.exact(point_, other), other});
    twins += nearest_.back().distance == 0 ? 1 : 0;
  }
  if (nearest_.size() > count) {
    std::ranges::nth_element(nearest_, nearest_.begin() + static_cast<std::ptrdiff_t>(count));
    nearest_.resize(count);
  }
  std::ranges::sort(nearest_);
  return nearest_;
}

void RowRanker::expect(std::span<const Neighbor> others) {
  float farthest = 0;
  for (const Neighbor& other : others) {
    if (other.known()) farthest = std::max(farthest, row_[other.row]);
  }
  select_below(upper(farthest + slack(farthest)));
}

const std::vector<Index>& RowRanker::ranks(std::span<const Index> others) {
  float farthest = 0;
  for (const Index other : others) farthest = std::max(farthest, row_[other]);
  if (!others.empty()) select_below(upper(farthest + slack(farthest)));
  settled_.clear();
  ranks_.clear();
  for (const Index other : others) ranks_.push_back(static_cast<Index>(count_before(other) + 1));
  return ranks_;
}

bool RowRanker::has_exact_row(std::size_t close_calls) {
  if (is_exact_row_filled_ || close_calls < 16 + row_.size() / 64) return is_exact_row_filled_;
  exact_row_.resize(row_.size());
  is_exact_row_filled_ = distances_.exact_row(point_, exact_row_.data());
  exact_row_[point_] = kUnknown;
  return is_exact_row_filled_;
}

std::size_t RowRanker::count_before(Index target_row) {
  if (is_exact_row_filled_) return kernels::count_before(exact_row_, target_row);
  const float target = row_[target_row];
  const auto counts =
      kernels::count_and_list({selected_.data(), selected_count_}, lower(target - slack(target)),
                              upper(target + slack(target)), close_positions_.data());
  const std::size_t close = counts.high - counts.low;
  if (close == 1) return counts.low;
  if (has_exact_row(close)) return kernels::count_before(exact_row_, target_row);
  return counts.low + count_close_calls_before(target_row, close);
}

std::size_t RowRanker::count_close_calls_before(Index target_row, std::size_t close) {
  const Neighbor target{distances_.exact(point_, target_row), target_row};
  // With the target's exact distance, only the others' floats are in doubt.
  const float low = lower(target.distance);
  const float high = upper(target.distance);
  // Many ties would else be measured again for each target.
  constexpr std::size_t kMany = 16;
  constexpr double kUnsettled = -1;
  if (close > kMany) settled_.resize(selected_count_, kUnsettled);
  std::size_t before = 0;
  for (const Index position : std::span(close_positions_).first(close)) {
    const Index other = selected_rows_[position];
    if (other == target_row || selected_[position] > high) continue;
    if (selected_[position] < low) {
      ++before;
      continue;
    }
    double once = kUnsettled;
    double& exact = settled_.empty() ? once : settled_[position];
    if (exact == kUnsettled) exact = distances_.exact(point_, other);
    before += Neighbor{exact, other} < target ? 1 : 0;
  }
  return before;
}

}  // namespace truemap
