// Supernodal sparse Cholesky factorisation, right-looking.

#include "spectral/cholesky.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "kernels/products.hpp"
#include "space/values.hpp"
#include "spectral/dense.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using kernels::add_product;
using kernels::kProductColumns;

/// About ten minutes on one core.
constexpr double kMostMultiplications = 1e13;
constexpr std::size_t kPanelRows = 64;
constexpr std::size_t kSupernodesBetweenPolls = 16;

/// Writes `rows` as columns, for the right side of a product of this `width`.
void transpose(const kernels::LeftFactor& rows, std::size_t width, double* out) {
  std::fill_n(out, rows.cols * width, 0);
  for (std::size_t r = 0; r < rows.rows; ++r) {
    for (std::size_t c = 0; c < rows.cols; ++c) out[c * width + r] = rows.values[r * rows.cols + c];
  }
}

/// Replaces the square at the top of `block`, given by its lower triangle, by its factor's inverse.
void invert_factor(Matrix& block) {
  std::vector<double> factor(block.cols);
  for (std::size_t r = 0; r < block.cols; ++r) {
    const auto row = block.row(r);
    double pivot = row[r];
    for (std::size_t c = 0; c < r; ++c) {
      factor[c] = std::inner_product(row.data(), &row[c + 1], &block(c, 0), 0.0);
      pivot -= factor[c] * factor[c];
    }
    if (!(pivot > 0)) throw Error("the sparse solver met a matrix that is not positive definite");
    const double gain = 1 / std::sqrt(pivot);
    std::ranges::fill(row, 0);
    row[r] = gain;
    for (std::size_t c = 0; c < r; ++c) {
      for (std::size_t i = 0; i <= c; ++i) row[i] -= gain * factor[c] * block(c, i);
    }
  }
}

/// The row of a supernode's block that holds `row`, which is at least `from`.
std::size_t place_in(const Supernode& supernode, Index row, std::size_t from = 0) {
  if (row < supernode.first + supernode.width) return row - supernode.first;
  auto at =
      supernode.below.begin() +
      static_cast<std::ptrdiff_t>(std::max<std::size_t>(from, supernode.width) - supernode.width);
  if (*at != row) at = std::lower_bound(at, supernode.below.end(), row);
  return supernode.width + static_cast<std::size_t>(at - supernode.below.begin());
}

}  // namespace

Cholesky::Cholesky(const SparseSymmetric& matrix, double shift, Elimination plan, Run& run)
    : plan_(std::move(plan)) {
  if (plan_.multiplications > kMostMultiplications) {
    throw InputError(
        fmt::format("the neighbour graph of these {} points is too far from a sheet to solve; use "
                    "fewer points, or a stress method",
                    matrix.rows));
  }
  require_memory(plan_.entries * sizeof(double),
                 fmt::format("solving the neighbour graph of {} points", matrix.rows));
  load(matrix, shift, run);
  for (std::size_t supernode = 0; supernode < blocks_.size(); ++supernode) {
    if (supernode % kSupernodesBetweenPolls == 0) run.poll();
    factorize(supernode, run);
  }
}

void Cholesky::load(const SparseSymmetric& matrix, double shift, Run& run) {
  const DataView view = matrix.view();
  std::vector<Index> places(matrix.rows);
  for (const Supernode& supernode : plan_.supernodes) {
    if (blocks_.size() % kSupernodesBetweenPolls == 0) run.poll();
    supernode_of_.insert(supernode_of_.end(), supernode.width, static_cast<Index>(blocks_.size()));
    Matrix& block = blocks_.emplace_back(supernode.width + supernode.below.size(), supernode.width);
    std::iota(&places[supernode.first], &places[supernode.first] + supernode.width, 0);
    for (Index i = 0; i < supernode.below.size(); ++i)
      places[supernode.below[i]] = supernode.width + i;
    for (Index c = 0; c < supernode.width; ++c) {
      for_each_cell(view, plan_.row_at[supernode.first + c], [&](std::size_t other, double value) {
        const Index row = plan_.position_of[other];
        if (row >= supernode.first + c) block(places[row], c) = value;
      });
      block(c, c) += shift;
    }
  }
}

void Cholesky::factorize(std::size_t supernode, Run& run) {
  Matrix& block = blocks_[supernode];
  invert_factor(block);
  const std::size_t width = round_up(block.cols, kProductColumns);
  std::vector<double> scratch((block.cols + kPanelRows) * width);
  transpose(as_left(block, 0, block.cols), width, scratch.data());
  double* solved = &scratch[block.cols * width];
  for (std::size_t top = block.cols; top < block.rows; top += kPanelRows) {
    const std::size_t count = std::min(kPanelRows, block.rows - top);
    std::fill_n(solved, count * width, 0);
    add_product(as_left(block, top, count), scratch.data(), width, solved);
    for (std::size_t r = 0; r < count; ++r) {
      std::copy_n(solved + r * width, block.cols, &block(top + r, 0));
    }
  }

  // Each run of rows that are columns of one later supernode changes that supernode alone.
  const std::vector<Index>& below = plan_.supernodes[supernode].below;
  std::vector<std::size_t> cuts{0};
  for (std::size_t i = 1; i <= below.size(); ++i) {
    if (i == below.size() || supernode_of_[below[i]] != supernode_of_[below[i - 1]])
      cuts.push_back(i);
  }
  constexpr std::size_t kWorthThreads = 1U << 22U;
  if (below.size() * below.size() * block.cols < kWorthThreads) {
    for (std::size_t i = 1; i < cuts.size(); ++i) update(supernode, cuts[i - 1], cuts[i], scratch);
    return;
  }
  PerWorker<std::vector<double>> scratches(run);
  run.parallel_for(cuts.size() - 1, [&](std::size_t i, std::size_t worker) {
    update(supernode, cuts[i], cuts[i + 1], scratches.get(worker));
  });
}

void Cholesky::update(std::size_t source, std::size_t begin, std::size_t end,
                      std::vector<double>& scratch) {
  const Matrix& block = blocks_[source];
  const std::vector<Index>& below = plan_.supernodes[source].below;
  const Supernode& supernode = plan_.supernodes[supernode_of_[below[begin]]];
  Matrix& target = blocks_[supernode_of_[below[begin]]];
  const std::size_t columns = end - begin;
  const std::size_t width = round_up(columns, kProductColumns);
  scratch.resize(std::max(scratch.size(), (block.cols + kPanelRows) * width));
  transpose(as_left(block, block.cols + begin, columns), width, scratch.data());
  double* terms = &scratch[block.cols * width];
  std::size_t next = 0;
  for (std::size_t top = begin; top < below.size(); top += kPanelRows) {
    const std::size_t count = std::min(kPanelRows, below.size() - top);
    std::fill_n(terms, count * width, 0);
    add_product(as_left(block, block.cols + top, count), scratch.data(), width, terms);
    for (std::size_t r = 0; r < count; ++r) {
      const std::size_t place = place_in(supernode, below[top + r], next);
      next = place + 1;
      double* row = &target(place, 0);
      if (columns == supernode.width) {
        for (std::size_t c = 0; c < columns; ++c) row[c] -= terms[r * width + c];
        continue;
      }
      for (std::size_t c = 0; c < columns; ++c) {
        row[below[begin + c] - supernode.first] -= terms[r * width + c];
      }
    }
  }
}

Matrix Cholesky::solve(const Matrix& right, Run& run) const {
  const std::size_t width = round_up(right.cols, kProductColumns);
  Matrix work(right.rows, width);
  for (std::size_t row = 0; row < right.rows; ++row) {
    std::ranges::copy(right.row(plan_.row_at[row]), &work(row, 0));
  }
  std::vector<double> scratch;
  const auto solve_diagonal = [&](const Supernode& supernode, const kernels::LeftFactor& inverse) {
    double* own = &work(supernode.first, 0);
    scratch.assign(own, own + supernode.width * width);
    std::fill_n(own, scratch.size(), 0);
    add_product(inverse, scratch.data(), width, own);
  };
  for (std::size_t p = 0; p < blocks_.size(); ++p) {
    if (p % kSupernodesBetweenPolls == 0) run.poll();
    const Supernode& supernode = plan_.supernodes[p];
    solve_diagonal(supernode, as_left(blocks_[p], 0, supernode.width));
    scratch.assign(supernode.below.size() * width, 0);
    add_product(as_left(blocks_[p], supernode.width, supernode.below.size()),
                &work(supernode.first, 0), width, scratch.data());
    const double* term = scratch.data();
    for (const Index row : supernode.below) {
      for (double& value : work.row(row)) value -= *term++;
    }
  }
  for (std::size_t p = blocks_.size(); p-- > 0;) {
    if (p % kSupernodesBetweenPolls == 0) run.poll();
    const Supernode& supernode = plan_.supernodes[p];
    scratch.resize(supernode.below.size() * width);
    double* term = scratch.data();
    for (const Index row : supernode.below) {
      for (const double value : work.row(row)) *term++ = -value;
    }
    add_product(as_left(blocks_[p], supernode.width, supernode.below.size()).transposed(),
                scratch.data(), width, &work(supernode.first, 0));
    solve_diagonal(supernode, as_left(blocks_[p], 0, supernode.width).transposed());
  }
  Matrix solution(right.rows, right.cols);
  for (std::size_t row = 0; row < right.rows; ++row) {
    std::copy_n(&work(row, 0), right.cols, &solution(plan_.row_at[row], 0));
  }
  return solution;
}

}  // namespace truemap
