// Symbolic Cholesky factorisation: an approximate minimum degree (AMD) ordering, and relaxed
// supernodes along the elimination tree.

#include "spectral/elimination.hpp"

#include <Eigen/OrderingMethods>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>

#include "space/values.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr Index kWidestSupernode = 64;
constexpr Index kNone = std::numeric_limits<Index>::max();

/// Approximate minimum degree, which keeps the factor sparse.
std::vector<Index> minimum_degree_order(const SparseSymmetric& matrix, Run& run) {
  // The ordering counts in `int`, and needs room to spare.
  if (matrix.columns.size() > std::numeric_limits<int>::max() / 2) {
    throw InputError("the neighbour graph has too many links to solve; use fewer neighbours");
  }
  const auto size = static_cast<int>(matrix.rows);
  Eigen::SparseMatrix<signed char> pattern(size, size);
  pattern.reserve(static_cast<Eigen::Index>(matrix.columns.size()) + size);
  const DataView view = matrix.view();
  for_each_row(view, run, [&](std::size_t row) {
    const auto outer = static_cast<Eigen::Index>(row);
    pattern.startVec(outer);
    // It takes a row without a diagonal entry for a dense one.
    pattern.insertBackByOuterInnerUnordered(outer, outer) = 1;
    for_each_cell(view, row, [&](std::size_t column, double) {
      if (column == row) return;
      pattern.insertBackByOuterInnerUnordered(outer, static_cast<Eigen::Index>(column)) = 1;
    });
  });
  pattern.finalize();
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> order;
  // `AMDOrdering` would first make two more copies, to symmetrise what is symmetric.
  Eigen::internal::minimum_degree_ordering(pattern, order);
  return {order.indices().begin(), order.indices().end()};
}

/// Finds the supernodes a column at a time. A column has the rows of the matrix's own column, and
/// those of each supernode whose first row below is this column.
class SupernodeFinder {
 public:
  SupernodeFinder(const SparseSymmetric& matrix, Elimination& plan)
      : view_(matrix.view()), plan_(plan), children_(matrix.rows), holder_(matrix.rows, kNone) {}

  void add(Index column) {
    const bool continues =
        open_.width < kWidestSupernode && !open_.below.empty() && open_.below.back() == column;
    if (continues) {
      find_new_rows(column);
      // A few stored zeros cost less than narrow supernodes do.
      const std::size_t zeros = zeros_ + new_rows_.size() * open_.width;
      if (zeros <= 32 + open_.below.size() * open_.width / 8) {
        open_.below.pop_back();
        zeros_ = zeros;
        widen();
        return;
      }
    }
    close();
    open_ = {column};
    zeros_ = 0;
    find_new_rows(column);
    widen();
  }

  void close() {
    if (open_.width == 0) return;
    std::ranges::reverse(open_.below);
    if (!open_.below.empty()) children_[open_.below.front()].push_back(plan_.supernodes.size());
    plan_.supernodes.push_back(open_);
  }

 private:
  void find_new_rows(Index column) {
    new_rows_.clear();
    const auto offer = [&](Index row) {
      if (row <= column || holder_[row] == open_.first) return;
      holder_[row] = open_.first;
      new_rows_.push_back(row);
    };
    for_each_cell(view_, plan_.row_at[column],
                  [&](std::size_t other, double) { offer(plan_.position_of[other]); });
    for (const std::size_t child : children_[column]) {
      std::ranges::for_each(plan_.supernodes[child].below, offer);
    }
  }

  void widen() {
    ++open_.width;
    std::ranges::sort(new_rows_, std::greater());
    const auto middle = open_.below.insert(open_.below.end(), new_rows_.begin(), new_rows_.end());
    std::ranges::inplace_merge(open_.below, middle, std::greater());
  }

  DataView view_;
  Elimination& plan_;
  std::vector<std::vector<std::size_t>> children_;
  /// For each row, the first column of the last supernode that took it.
  std::vector<Index> holder_;
  /// Its rows fall until it is closed.
  Supernode open_;
  std::size_t zeros_ = 0;
  std::vector<Index> new_rows_;
};

}  // namespace

Elimination plan_elimination(const SparseSymmetric& matrix, Run& run) {
  Elimination plan{minimum_degree_order(matrix, run), std::vector<Index>(matrix.rows)};
  for (Index position = 0; position < matrix.rows; ++position) {
    plan.position_of[plan.row_at[position]] = position;
  }
  SupernodeFinder finder(matrix, plan);
  for_each_row(matrix.view(), run,
               [&](std::size_t column) { finder.add(static_cast<Index>(column)); });
  finder.close();
  for (const Supernode& supernode : plan.supernodes) {
    const auto height = static_cast<double>(supernode.width + supernode.below.size());
    plan.entries += supernode.width * height;
    plan.multiplications += supernode.width * height * height / 2;
  }
  return plan;
}

}  // namespace truemap
