#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include "kernels/distances.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

class Run;
class SparseRows;

/// Chosen points, laid out so that the distances to all of them come fast.
class Columns {
 public:
  virtual ~Columns() = default;

  /// `out[r * stride + c]` becomes the distance from point `rows[r]` to column `begin + c`, for
  /// each c below `count`. `begin` and `count` are multiples of `kernels::kStrip`, and columns past
  /// the last are `kUnknown`.
  virtual void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
                    std::size_t stride) const = 0;
};

/// How far a float distance can be from the exact one.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  /// What the dot-product form adds: a further share of the distance, up to a ceiling.
  double cancelling = 0;
  double most_cancelled = 0;

  double at(double distance) const {
    return absolute + relative * distance + std::min(most_cancelled, cancelling * distance);
  }
};

/// The one source of distances, for every method and diagnostic. They come in a unit of their own,
/// which keeps them near 1 and so within a float's range. A missing pair is `kUnknown`.
class Distances {
 public:
  Distances(std::size_t size, double unit) : size_(size), unit_(unit) {}
  virtual ~Distances() = default;

  std::size_t size() const { return size_; }
  /// What a distance of 1 is in the data's units: a power of two, so that converting is exact.
  double unit() const { return unit_; }
  virtual bool has_missing() const { return false; }

  /// In double precision, from the values as given. Ranks and ties are defined by this.
  virtual double exact(Index first, Index second) const = 0;
  /// Bounds the error of the float distances from `row`.
  virtual Tolerance tolerance(Index row) const = 0;

  /// `out[i]` becomes the distance from point `from` to point `to[i]`.
  virtual void list(Index from, std::span<const Index> to, float* out) const {
    for (const Index other : to) *out++ = static_cast<float>(exact(from, other));
  }
  /// The result must not outlive this object.
  virtual std::unique_ptr<Columns> columns(std::span<const Index> points) const = 0;

  /// The same points with float distances that are only about right but far cheaper, or null. They
  /// serve to find candidates and for sampled pairs, and never for a rank or a score. The result
  /// must not outlive this object.
  virtual std::shared_ptr<const Distances> sketch(Run& /*run*/) const { return nullptr; }

  /// `out[i]` becomes the exact distance from `from` to point i. False, with nothing written, where
  /// that would cost as much as asking for each.
  virtual bool exact_row(Index /*from*/, double* /*out*/) const { return false; }
  /// The sparse rows behind the points, or null. Turns each of `points` into the number of its row.
  virtual const SparseRows* sparse_rows(std::span<Index> /*points*/) const { return nullptr; }

 private:
  std::size_t size_;
  double unit_;
};

/// The most that rounding to a float changes a number by, as a share of it.
inline constexpr double kFloatRounding = 0x1p-24;

}  // namespace truemap
