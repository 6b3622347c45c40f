#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/distances.hpp"
#include "kernels/float_products.hpp"

namespace truemap {

/// The mean of a sample of rows, and orthonormal axes that hold much of their spread. Rows that lie
/// far out play no part.
class LeadingAxes {
 public:
  /// Axes are added this many at a time.
  static constexpr std::size_t kStep = 64;

  /// Has no axes yet. `rows` must outlive it.
  LeadingAxes(const kernels::PointRows& rows, std::span<const Index> sample);

  /// Of a row, with the zeros that pad it.
  std::size_t width() const { return rows_.stride; }
  std::size_t count() const { return axes_.size() / rows_.stride; }
  void add_axes();

  /// The chosen rows less the mean, which are kept in `room`.
  kernels::FloatFactor centered(std::span<const Index> chosen, FloatBuffer& room) const;
  /// Adds the coordinates of `centered` rows on the axes from `first` on to `out`.
  void project(const kernels::FloatFactor& centered, std::size_t first, float* out,
               std::size_t stride) const;

 private:
  kernels::FloatFactor as_rows(std::span<const float> values) const;
  void make_orthonormal(std::span<float> block) const;

  kernels::PointRows rows_;
  std::vector<Index> bulk_;
  std::vector<float> mean_;
  FloatBuffer room_;
  kernels::FloatFactor sample_{};
  std::vector<float> axes_;
};

}  // namespace truemap
