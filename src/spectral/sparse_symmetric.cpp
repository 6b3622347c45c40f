#include "spectral/sparse_symmetric.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "space/values.hpp"

namespace truemap {
namespace {

constexpr std::size_t kSparseChunk = 256;

}  // namespace

void RowSums::move_to(SparseMatrix& matrix) {
  std::ranges::sort(used_);
  for (const Index column : used_) {
    matrix.columns.push_back(static_cast<std::int32_t>(column));
    matrix.values.push_back(sums_[column]);
    sums_[column] = 0;
    is_used_[column] = 0;
  }
  used_.clear();
  matrix.row_starts.push_back(static_cast<std::int64_t>(matrix.columns.size()));
}

SparseSymmetric assemble(std::size_t size, const std::function<void(Index, RowSums&)>& fill,
                         Run& run) {
  const Chunks chunks{size, kSparseChunk};
  std::vector<SparseMatrix> parts(chunks.count());
  PerWorker<RowSums> scratch(run);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    RowSums& sums = scratch.get(worker, size);
    for (auto row = static_cast<Index>(chunks.begin(chunk)); row < chunks.end(chunk); ++row) {
      fill(row, sums);
      sums.move_to(parts[chunk]);
    }
  });
  std::size_t entries = 0;
  for (const SparseMatrix& part : parts) entries += part.values.size();
  SparseSymmetric matrix{.rows = size, .cols = size};
  matrix.columns.reserve(entries);
  matrix.values.reserve(entries);
  for (SparseMatrix& part : parts) {
    run.poll();
    const std::int64_t offset = matrix.row_starts.back();
    for (const std::int64_t end : std::span(part.row_starts).subspan(1)) {
      matrix.row_starts.push_back(offset + end);
    }
    matrix.columns.insert(matrix.columns.end(), part.columns.begin(), part.columns.end());
    matrix.values.insert(matrix.values.end(), part.values.begin(), part.values.end());
    part = {};
  }
  return matrix;
}

Matrix product(const SparseSymmetric& matrix, const Matrix& block, Run& run) {
  Matrix image(matrix.rows, block.cols);
  const DataView view = matrix.view();
  const Chunks chunks{matrix.rows, kSparseChunk};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
      const auto sum = image.row(row);
      for_each_cell(view, row, [&](std::size_t column, double value) {
        const auto other = block.row(column);
        for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += value * other[c];
      });
    }
  });
  return image;
}

double eigenvalue_bound(const SparseSymmetric& matrix) {
  const DataView view = matrix.view();
  double bound = 0;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    double sum = 0;
    for_each_cell(view, row, [&](std::size_t, double value) { sum += std::abs(value); });
    bound = std::max(bound, sum);
  }
  return bound;
}

}  // namespace truemap
