#pragma once

#include "space/distances.hpp"
#include "space/rounded_rows.hpp"

namespace truemap {

/// Distances from rows of bytes. Those of close pairs, and the exact ones, come from the `full`
/// source, which must outlive it.
class ByteSketch final : public Distances {
 public:
  /// `root` is as in `kernels::ByteRows`.
  ByteSketch(const Distances& full, RoundedRows rounded, bool root);

  double exact(Index first, Index second) const override { return full_.exact(first, second); }
  Tolerance tolerance(Index /*row*/) const override { return {kUnknown, 0}; }
  void list(Index from, std::span<const Index> to, float* out) const override;
  std::unique_ptr<Columns> columns(std::span<const Index> points) const override;

  /// Whether a pair at this distance is close.
  bool doubts(Index first, Index second, float distance) const;

 private:
  const Distances& full_;
  RoundedRows rounded_;
  kernels::ByteRows rows_;
};

}  // namespace truemap
