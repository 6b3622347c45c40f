#include <cmath>
#include <unordered_map>

#include "base/machine.hpp"
#include "io/advice.hpp"
#include "io/dissimilarities.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// The pairs come in the order of SciPy's `pdist` and R's `dist`, which is the same.
Matrix from_condensed(const std::vector<double>& pairs) {
  const std::optional<std::size_t> points = points_with_pairs(pairs.size());
  if (!points) {
    fail("{} are no condensed matrix, which has n(n - 1)/2 for n points",
         counted(pairs.size(), "value"));
  }
  require_memory(3.0 * sizeof(double) * static_cast<double>(pairs.size()), "the square matrix");
  Matrix matrix(*points, *points);
  std::size_t at = 0;
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = i + 1; j < matrix.rows; ++j) matrix(i, j) = matrix(j, i) = pairs[at++];
  }
  return matrix;
}

/// A missing diagonal is zero, and a pair that is given on one side only counts for both.
template <class M>
void fill_in(M& matrix) {
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j < matrix.rows; ++j) {
      auto& value = matrix.values[i * matrix.rows + j];
      if (std::isnan(value)) value = i == j ? 0 : matrix.values[j * matrix.rows + i];
    }
  }
}

/// Columns that have the rows' names in another order are put in the rows' order.
void match_columns_to_rows(Table& table) {
  const std::vector<std::string>& ids = table.annotations.ids;
  if (table.names.size() != ids.size() || table.names == ids) return;
  std::unordered_map<std::string_view, std::size_t> columns;
  for (std::size_t col = 0; col < ids.size(); ++col) columns.emplace(table.names[col], col);
  std::vector<std::size_t> order;
  for (const std::string& id : ids) {
    const auto column = columns.extract(id);
    if (!column) {
      table.notes.push_back(fmt::format(
          "Row {} has no column of its name, so the columns are taken in the rows' order.",
          shown(id)));
      return;
    }
    order.push_back(column.mapped());
  }
  keep_columns(table.numbers, order);
}

}  // namespace

std::optional<std::size_t> points_with_pairs(std::size_t pairs) {
  const auto points = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(pairs))) + 1;
  if (points * (points - 1) / 2 != pairs) return std::nullopt;
  return points;
}

void make_square(Table& table) {
  if (std::holds_alternative<SparseMatrix>(table.numbers)) {
    fail(
        "a sparse matrix cannot be read as {}, since its absent pairs may be zero or "
        "unknown; save it dense, with NaN for the unknown",
        advice("--distances", "distances"));
  }
  match_columns_to_rows(table);
  table.names.clear();
  if (table.rows() == 1 || table.cols() == 1) {
    table.numbers = from_condensed(to_matrix(std::move(table.numbers)).values);
    table.form = "a condensed matrix";
    return;
  }
  if (table.rows() != table.cols()) {
    fail("{} needs a square, triangular or condensed matrix, and this has {} and {}",
         advice("--distances", R"(metric = "precomputed")"), counted(table.rows(), "row"),
         counted(table.cols(), "column"));
  }
  if (auto* matrix = std::get_if<Matrix>(&table.numbers)) {
    fill_in(*matrix);
  } else {
    fill_in(std::get<FloatMatrix>(table.numbers));
  }
  if (table.form.empty()) table.form = "a square matrix";
}

}  // namespace truemap::io
