#include "patches/subset.hpp"

#include <algorithm>
#include <utility>

namespace truemap::patches {
namespace {

std::vector<Index> picked(std::span<const Index> rows, std::span<const Index> points) {
  std::vector<Index> found(points.size());
  std::ranges::transform(points, found.begin(), [&](Index point) { return rows[point]; });
  return found;
}

class SubsetColumns : public Columns {
 public:
  SubsetColumns(std::unique_ptr<Columns> columns, std::span<const Index> rows)
      : columns_(std::move(columns)), rows_(rows) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    columns_->tile(picked(rows_, rows), begin, count, out, stride);
  }

 private:
  std::unique_ptr<Columns> columns_;
  std::span<const Index> rows_;
};

class Subset : public Distances {
 public:
  Subset(const Distances& all, std::vector<Index> rows)
      : Distances(rows.size(), all.unit()), all_(all), rows_(std::move(rows)) {}

  bool has_missing() const override { return all_.has_missing(); }
  double exact(Index first, Index second) const override {
    return all_.exact(rows_[first], rows_[second]);
  }
  Tolerance tolerance(Index row) const override { return all_.tolerance(rows_[row]); }
  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<SubsetColumns>(all_.columns(picked(rows_, points)), rows_);
  }

 private:
  const Distances& all_;
  std::vector<Index> rows_;
};

}  // namespace

std::unique_ptr<Distances> subset_of(const Distances& all, std::vector<Index> rows) {
  return std::make_unique<Subset>(all, std::move(rows));
}

}  // namespace truemap::patches
