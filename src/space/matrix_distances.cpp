#include <algorithm>
#include <cmath>
#include <utility>

#include "space/sources.hpp"

namespace truemap {
namespace {

/// For a source whose every distance is a look-up.
class ListedColumns : public Columns {
 public:
  ListedColumns(const Distances& source, std::span<const Index> points)
      : source_(source), points_(points.begin(), points.end()) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    const auto present = std::span(points_).subspan(begin, std::min(count, points_.size() - begin));
    for (const Index row : rows) {
      source_.list(row, present, out);
      std::fill(out + present.size(), out + count, kUnknown);
      out += stride;
    }
  }

 private:
  const Distances& source_;
  std::vector<Index> points_;
};

template <class T>
class MatrixDistances final : public Distances {
 public:
  MatrixDistances(const MatrixView<T>& view, double unit, bool has_missing)
      : Distances(view.rows, unit), view_(view), gain_(1 / unit), has_missing_(has_missing) {}

  bool has_missing() const override { return has_missing_; }

  double exact(Index first, Index second) const override {
    const double distance = view_(first, second);
    return std::isnan(distance) ? kUnknown : distance * gain_;
  }

  Tolerance tolerance(Index /*row*/) const override { return {1e-37, 2 * kFloatRounding}; }

  void list(Index from, std::span<const Index> to, float* out) const override {
    for (const Index other : to) *out++ = static_cast<float>(exact(from, other));
  }

  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<ListedColumns>(*this, points);
  }

 private:
  MatrixView<T> view_;
  double gain_;
  bool has_missing_;
};

class StoredDistances final : public Distances {
 public:
  StoredDistances(FloatBuffer matrix, std::size_t width, std::vector<Index> point_of, double unit)
      : Distances(point_of.size(), unit),
        matrix_(std::move(matrix)),
        width_(width),
        point_of_(std::move(point_of)) {}

  double exact(Index first, Index second) const override {
    return matrix_[point_of_[first] * width_ + point_of_[second]];
  }

  Tolerance tolerance(Index /*row*/) const override { return {1e-37, 2 * kFloatRounding}; }

  void list(Index from, std::span<const Index> to, float* out) const override {
    const float* row = matrix_.data() + point_of_[from] * width_;
    for (const Index other : to) *out++ = row[point_of_[other]];
  }

  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<ListedColumns>(*this, points);
  }

 private:
  FloatBuffer matrix_;
  std::size_t width_;
  std::vector<Index> point_of_;
};

}  // namespace

std::unique_ptr<Distances> stored_distances(FloatBuffer matrix, std::size_t size,
                                            std::vector<Index> point_of, double unit) {
  return std::make_unique<StoredDistances>(std::move(matrix), size, std::move(point_of), unit);
}

std::unique_ptr<Distances> matrix_distances(const DataView& view, Run& run) {
  double largest = 0;
  bool has_missing = false;
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t, double distance) {
      largest = std::max(largest, distance);
      has_missing = has_missing || std::isnan(distance);
    });
  });
  const double unit = unit_above(largest);
  if (const auto* floats = std::get_if<MatrixView<float>>(&view)) {
    return std::make_unique<MatrixDistances<float>>(*floats, unit, has_missing);
  }
  return std::make_unique<MatrixDistances<double>>(std::get<MatrixView<double>>(view), unit,
                                                   has_missing);
}

}  // namespace truemap
