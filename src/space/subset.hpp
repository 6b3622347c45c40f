#pragma once

#include <algorithm>
#include <vector>

#include "base/buffer.hpp"
#include "space/distances.hpp"

namespace truemap {

/// Some points of a source, which must outlive this object, numbered by their place in the list.
class Subset final : public Distances {
 public:
  Subset(const Distances& whole, std::span<const Index> points)
      : Distances(points.size(), whole.unit()),
        whole_(whole),
        points_(large_vector<Index>(points.size())) {
    std::ranges::copy(points, points_.begin());
  }

  /// The number that each point has in the whole source.
  std::span<const Index> points() const { return points_; }

  bool has_missing() const override { return whole_.has_missing(); }
  double exact(Index first, Index second) const override {
    return whole_.exact(points_[first], points_[second]);
  }
  Tolerance tolerance(Index row) const override { return whole_.tolerance(points_[row]); }
  void list(Index from, std::span<const Index> to, float* out) const override;
  std::unique_ptr<Columns> columns(std::span<const Index> points) const override;
  std::shared_ptr<const Distances> sketch(Run& run) const override;
  const SparseRows* sparse_rows(std::span<Index> points) const override {
    for (Index& point : points) point = points_[point];
    return whole_.sparse_rows(points);
  }

 private:
  /// Set where `whole_` is a sketch, which may have no other owner.
  std::shared_ptr<const Distances> owned_;
  const Distances& whole_;
  std::vector<Index> points_;
};

}  // namespace truemap
