#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "space/rank_tables.hpp"

namespace truemap {

/// Joins a point to another, where either lists the other among its nearest in the data.
struct NeighborLink {
  static constexpr std::uint8_t kUnlisted = RankTables::kListed;

  Index other;
  std::uint8_t own_place;    ///< That of the other in the point's list,
  std::uint8_t other_place;  ///< and that of the point in the other's.
};

/// What mending knows of the data.
class DataNeighbors {
 public:
  /// `tables` are those of `source`. The arguments must outlive this object.
  DataNeighbors(const Distances& source, const NeighborLists& nearest, const RankTables& tables);

  const Distances& distances() const { return distances_; }
  /// The known ones of the first `RankTables::kListed`.
  std::span<const Neighbor> nearest(Index point) const {
    return nearest_.of(point).first(known_[point]);
  }
  /// The point's own list comes first.
  std::span<const NeighborLink> links(Index point) const {
    return std::span(links_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

  /// A missing pair has rank 0, and so costs nothing.
  float rank(Index from, float distance) const {
    return squared_if_known(tables_.look_up(tables_.roots(), from, distance));
  }
  /// The same for each of `distances`, whose count is a multiple of `kWidestVector`.
  void to_ranks(Index from, std::span<float> distances) const;

 private:
  static float squared_if_known(float root) { return root < kUnknown ? root * root : 0; }

  const Distances& distances_;
  const NeighborLists& nearest_;
  const RankTables& tables_;
  std::vector<std::uint8_t> known_;
  std::vector<std::size_t> starts_;
  std::vector<NeighborLink> links_;
};

}  // namespace truemap
