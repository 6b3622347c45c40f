// Tiles of distances between sparse rows: Gustavson's product of sparse matrices, through an
// inverted index of the features.

#include "space/sparse_columns.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/buffer.hpp"
#include "os/per_thread.hpp"

namespace truemap {
namespace {

using kernels::kOverlapStrip;

constexpr std::size_t kOverlapStretch = 2048;
/// A row of overlaps is followed by a cache line that has its spare cell.
constexpr std::size_t kOverlapPadding = 8;
constexpr std::size_t kOverlapCells = 16 * (kOverlapStretch + kOverlapPadding);
constexpr std::size_t kOverlapRows = 128;

struct OverlapScratch {
  std::vector<double> overlaps = std::vector<double>(kOverlapCells);  ///< All zeros between uses.
  std::vector<kernels::OverlapRow> rows = std::vector<kernels::OverlapRow>(kOverlapRows);
};

}  // namespace

FeatureTable::FeatureTable(const SparseRows& rows, std::span<const Index> points)
    : size_(rows.slots().count()) {
  std::size_t entries = 0;
  for (const Index point : points) entries += rows.all(point).slots.size();
  const std::size_t hashed = std::bit_ceil(2 * entries + 1);
  if (hashed >= size_) return;
  size_ = hashed;
  keys_.resize(size_, FeatureSlots::kNone);
  for (const Index point : points) {
    for (const Index slot : rows.all(point).slots) keys_[place_of(slot)] = slot;
  }
}

SparseColumns::SparseColumns(const SparseRows& rows, std::span<const Index> points)
    : rows_(rows),
      points_(points.begin(), points.end()),
      own_(round_up(points.size(), kOverlapStrip)),
      centering_(rows.is_centered() ? own_.size() : 0),
      common_(own_.size() * rows.slots().common()),
      table_(rows, points) {
  for (std::size_t column = 0; column < points.size(); ++column) {
    own_[column] = rows.own(points[column]);
    if (rows.is_centered()) centering_[column] = rows.centering(points[column]);
    const std::size_t lane = column % kOverlapStrip;
    const std::size_t first = (column - lane) * rows.slots().common() + lane;
    const auto [slots, values] = rows.common(points[column]);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      common_[first + slots[i] * kOverlapStrip] = values[i];
    }
  }
  if (!points.empty()) index_rare();
}

void SparseColumns::index_rare() {
  const auto for_each_entry = [&](auto visit) {
    for (Index column = 0; column < points_.size(); ++column) {
      const auto [slots, values] = rows_.rare(points_[column]);
      for (std::size_t i = 0; i < slots.size(); ++i) {
        visit(table_.place_of(slots[i]), column, values[i]);
      }
    }
  };
  std::vector<Index> counts(table_.size());
  for_each_entry([&](std::size_t place, Index, double) { ++counts[place]; });
  // The features without a holder share the first bucket.
  buckets_.resize(table_.size(), {0, 32});
  std::size_t buckets = 1;
  for (std::size_t place = 0; place < counts.size(); ++place) {
    if (counts[place] == 0) continue;
    const std::size_t shift = std::bit_width(
        std::max<std::size_t>((points_.size() - 1) / counts[place], kernels::kStrip - 1));
    buckets_[place] = {buckets, shift};
    buckets += ((points_.size() - 1) >> shift) + 1;
  }
  const auto bucket_of = [&](std::size_t place, std::size_t column) {
    return buckets_[place].first + (column >> buckets_[place].shift);
  };
  starts_.resize(buckets + 2);
  for_each_entry(
      [&](std::size_t place, Index column, double) { ++starts_[bucket_of(place, column) + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  holders_.resize(starts_.back());
  values_.resize(starts_.back());
  for_each_entry([&](std::size_t place, Index column, double value) {
    const std::size_t at = starts_[bucket_of(place, column) + 1]++;
    holders_[at] = column;
    values_[at] = value;
  });
}

void SparseColumns::add_rare(SparseRows::Entries row, std::size_t begin, std::size_t count,
                             double* overlaps) const {
  // A bucket may reach beyond the stretch. Those of its holders add to a spare cell.
  const std::size_t spare = round_up(count, kOverlapStrip);
  const Index* holders = holders_.data();
  const double* values = values_.data();
  // Looking up many features before the first is used lets their trips to memory run side by side,
  // and saves a branch for each that has no holder here.
  struct Holders {
    std::size_t begin;
    std::size_t end;
    double value;
  };
  std::array<Holders, 64> found;
  for (std::size_t first = 0; first < row.slots.size(); first += found.size()) {
    std::size_t held = 0;
    for (std::size_t i = first; i < std::min(row.slots.size(), first + found.size()); ++i) {
      const Buckets buckets = buckets_[table_.place_of(row.slots[i])];
      const std::size_t* starts = starts_.data() + buckets.first;
      found[held] = {starts[begin >> buckets.shift],
                     starts[((begin + count - 1) >> buckets.shift) + 1], row.values[i]};
      held += found[held].begin < found[held].end ? 1 : 0;
    }
    rows_.with_term([&](auto term) {
      for (const Holders some : std::span(found).first(held)) {
        for (std::size_t at = some.begin; at < some.end; ++at) {
          overlaps[std::min(holders[at] - begin, spare)] +=
              kernels::overlap_of<term()>(some.value, values[at]);
        }
      }
    });
  }
  overlaps[spare] = 0;
}

template <class Out>
void SparseColumns::fill(const SparseRows& origin, std::span<const Index> rows, std::size_t begin,
                         std::size_t count, Out* out, std::size_t stride) const {
  OverlapScratch& scratch = os::per_thread<OverlapScratch>();
  std::vector<double>& overlaps = scratch.overlaps;
  std::vector<kernels::OverlapRow>& given = scratch.rows;
  const std::size_t width = round_up(count, kOverlapStrip);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const auto [slots, values] = origin.common(rows[r]);
    given[r] = {slots, values, origin.own(rows[r]), origin.centering(rows[r]),
                &overlaps[r * (width + kOverlapPadding)]};
    add_rare(origin.rare(rows[r]), begin, count, given[r].overlaps);
  }
  const std::size_t common = rows_.slots().common();
  kernels::finish_overlaps(
      rows_.formula(), std::span(given).first(rows.size()),
      {common_.data() + begin * common, common, &own_[begin],
       centering_.empty() ? nullptr : &centering_[begin], width / kOverlapStrip},
      out, stride);
  for (std::size_t r = 0; r < rows.size(); ++r, out += stride) {
    for (std::size_t c = 0; given[r].has_cancelled && c < count; ++c) {
      if (out[c] >= 0) continue;
      out[c] = static_cast<Out>(origin.by_subtraction(rows[r], rows_, points_[begin + c]));
    }
  }
}

void SparseColumns::tile_from(const SparseRows& origin, std::span<const Index> rows,
                              std::size_t begin, std::size_t count, float* out,
                              std::size_t stride) const {
  const Chunks stretches{std::min(count, points_.size() - std::min(begin, points_.size())),
                         kOverlapStretch};
  const std::size_t widest = std::min(count, kOverlapStretch) + kOverlapPadding;
  const Chunks batches{rows.size(), std::min(kOverlapRows, kOverlapCells / widest)};
  for (std::size_t stretch = 0; stretch < stretches.count(); ++stretch) {
    const std::size_t first = stretches.begin(stretch);
    for (std::size_t batch = 0; batch < batches.count(); ++batch) {
      fill(origin, batches.of(rows, batch), begin + first, stretches.length(stretch),
           out + batches.begin(batch) * stride + first, stride);
    }
  }
  for (std::size_t r = 0; r < rows.size(); ++r) {
    std::fill(out + r * stride + stretches.total, out + r * stride + count, kUnknown);
  }
}

void SparseColumns::exact_row(Index row, double* out) const {
  std::array<double, kOverlapStretch> padded;
  const Chunks stretches{points_.size(), kOverlapStretch};
  for (std::size_t stretch = 0; stretch < stretches.count(); ++stretch) {
    fill(rows_, {&row, 1}, stretches.begin(stretch), stretches.length(stretch), padded.data(), 0);
    out = std::copy_n(padded.begin(), stretches.length(stretch), out);
  }
}

}  // namespace truemap
