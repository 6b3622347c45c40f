#include "space/subset.hpp"

#include <algorithm>
#include <utility>

namespace truemap {
namespace {

std::vector<Index> renumber(std::span<const Index> positions, std::span<const Index> points) {
  std::vector<Index> rows(positions.size());
  std::ranges::transform(positions, rows.begin(), [&](Index position) { return points[position]; });
  return rows;
}

class SubsetColumns : public Columns {
 public:
  SubsetColumns(std::unique_ptr<Columns> whole, std::span<const Index> points)
      : whole_(std::move(whole)), points_(points) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    whole_->tile(renumber(rows, points_), begin, count, out, stride);
  }

 private:
  std::unique_ptr<Columns> whole_;
  std::span<const Index> points_;
};

}  // namespace

void Subset::list(Index from, std::span<const Index> to, float* out) const {
  whole_.list(points_[from], renumber(to, points_), out);
}

std::unique_ptr<Columns> Subset::columns(std::span<const Index> points) const {
  return std::make_unique<SubsetColumns>(whole_.columns(renumber(points, points_)), points_);
}

std::shared_ptr<const Distances> Subset::sketch(Run& run) const {
  auto whole = whole_.sketch(run);
  if (!whole) return nullptr;
  auto part = std::make_shared<Subset>(*whole, points_);
  part->owned_ = std::move(whole);
  return part;
}

}  // namespace truemap
