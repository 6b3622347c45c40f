#pragma once

#include <compare>
#include <span>
#include <vector>

#include "space/distances.hpp"

namespace truemap {

/// Ordered by exact distance and then by row, which is the order that defines ranks.
struct Neighbor {
  double distance = kUnknown;
  Index row = 0;

  bool known() const { return distance < kUnknown; }
  auto operator<=>(const Neighbor&) const = default;
};

/// A distance within which `row` has at least `count` points, found without sorting it.
float bound_on_nearest(std::span<const float> row, std::size_t count, std::vector<float>& scratch);

/// Answers exactly from one point's float distances to all points. Floats settle nearly every
/// comparison; the few that lie within their tolerance are settled in double precision. So the
/// answers are the same on every instruction set.
class RowRanker {
 public:
  explicit RowRanker(const Distances& distances);

  /// `row` has a distance for each point, `kUnknown` for `point` itself, and is padded as the
  /// scans need it. It must stay as it is while questions are asked.
  void look_from(Index point, const float* row);

  /// Saves a pass over the row, where the questions to come reach about as far as `others`.
  void expect(std::span<const Neighbor> others);

  /// The `count` nearest, nearest first; fewer where fewer are known.
  const std::vector<Neighbor>& nearest(std::size_t count);

  /// The rank, from 1, of each of `others`, whose distances must be known.
  const std::vector<Index>& ranks(std::span<const Index> others);

  /// The points whose exact distance passes `is_near`, which must hold below `radius` and not above
  /// it, but for rounding. Valid until the next question.
  template <class IsNear>
  std::span<const Index> within(double radius, IsNear is_near) {
    const float sure = lower(radius);
    const std::size_t count = select_again(0, upper(radius));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Index other = selected_rows_[close_positions_[i]];
      if (close_[i] < sure || is_near(distances_.exact(point_, other)))
        close_positions_[kept++] = other;
    }
    return {close_positions_.data(), kept};
  }

 private:
  // A float below `lower(x)` is exactly below x, and one from `upper(x)` on is exactly above it.
  float lower(double distance) const;
  float upper(double distance) const;
  /// Both a target's float and another's may be off.
  double slack(float distance) const { return 2 * tolerance_.at(distance); }
  /// Has at least all points below `limit` selected, so that later questions pass over fewer.
  void select_below(float limit);
  /// Puts those from `low` to below `high` in `close_`, with their positions among the selected.
  std::size_t select_again(float low, float high);
  /// Whether `exact_row_` is filled, which is worth it only for many close calls.
  bool has_exact_row(std::size_t close_calls);
  std::size_t count_before(Index target_row);
  /// Among the first `close` of `close_positions_`.
  std::size_t count_close_calls_before(Index target_row, std::size_t close);

  const Distances& distances_;
  Index point_ = 0;
  std::span<const float> row_;
  Tolerance tolerance_;
  std::vector<float> minima_;
  float selected_below_ = 0;
  std::size_t selected_count_ = 0;
  std::vector<float> selected_;
  std::vector<Index> selected_rows_;
  std::vector<float> close_;
  std::vector<Index> close_positions_;
  std::vector<double> settled_;
  std::vector<double> exact_row_;
  bool is_exact_row_filled_ = false;
  std::vector<Neighbor> nearest_;

  std::vector<Index> ranks_;
};

}  // namespace truemap
