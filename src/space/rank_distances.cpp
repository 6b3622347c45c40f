#include "space/rank_distances.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace truemap {
namespace {

using kernels::kKnots;

class RankColumns : public Columns {
 public:
  RankColumns(const Distances& base, const RankTables& tables, const kernels::KnotValues& values,
              std::span<const Index> points)
      : base_(base.columns(points)),
        tables_(tables),
        values_(values),
        width_(round_up(points.size(), kernels::kStrip)),
        knots_(width_ * kKnots, 0) {
    for (std::size_t column = 0; column < points.size(); ++column) {
      const std::size_t lane = column % kWidestVector;
      for (std::size_t knot = 0; knot < kKnots; ++knot) {
        knots_[(column - lane) * kKnots + knot * kWidestVector + lane] =
            tables.of(points[column])[knot];
      }
    }
  }

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    base_->tile(rows, begin, count, out, stride);
    // A tile may reach past the last strip, where there are no knots and nothing to look up.
    const std::size_t present = std::min(count, width_ - begin);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      kernels::look_up_lesser(values_, tables_.of(rows[r]), knots_.data() + begin * kKnots,
                              {out + r * stride, present});
    }
  }

 private:
  std::unique_ptr<Columns> base_;
  const RankTables& tables_;
  const kernels::KnotValues& values_;
  std::size_t width_;
  FloatBuffer knots_;
};

class RankDistances : public Distances {
 public:
  RankDistances(const Distances& base, const RankTables& tables, std::size_t dimensions)
      : Distances(base.size(), 1), base_(base), tables_(tables), values_(tables.roots()) {
    for (float& value : values_) value = std::pow(value, 2 / static_cast<float>(dimensions));
  }

  bool has_missing() const override { return base_.has_missing(); }
  double exact(Index first, Index second) const override {
    return lesser_root(first, second, static_cast<float>(base_.exact(first, second)));
  }
  /// Between two close knots, a rounding error can be worth any number of ranks.
  Tolerance tolerance(Index /*row*/) const override { return {values_.back(), 0}; }
  void list(Index from, std::span<const Index> to, float* out) const override {
    base_.list(from, to, out);
    for (std::size_t i = 0; i < to.size(); ++i) out[i] = lesser_root(from, to[i], out[i]);
  }
  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<RankColumns>(base_, tables_, values_, points);
  }
  std::shared_ptr<const Distances> sketch(Run& run) const override {
    auto base = base_.sketch(run);
    if (!base) return nullptr;
    auto ranked = std::make_shared<RankDistances>(*base, tables_, 2);
    ranked->values_ = values_;
    ranked->owned_ = std::move(base);
    return ranked;
  }

 private:
  float lesser_root(Index first, Index second, float distance) const {
    return std::min(tables_.look_up(values_, first, distance),
                    tables_.look_up(values_, second, distance));
  }

  /// Set where `base_` is a sketch, which may have no other owner.
  std::shared_ptr<const Distances> owned_;
  const Distances& base_;
  const RankTables& tables_;
  kernels::KnotValues values_;
};

}  // namespace

std::unique_ptr<Distances> rank_distances(const Distances& base, const RankTables& tables,
                                          std::size_t dimensions) {
  return std::make_unique<RankDistances>(base, tables, dimensions);
}

}  // namespace truemap
