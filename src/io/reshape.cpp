#include "io/reshape.hpp"

#include <algorithm>
#include <numeric>

#include "base/machine.hpp"

namespace truemap::io {
namespace {

constexpr std::int32_t kDropped = -1;

/// For each of `count` places, its place among `kept`.
std::vector<std::int32_t> new_places(const std::vector<std::size_t>& kept, std::size_t count) {
  std::vector<std::int32_t> places(count, kDropped);
  for (std::size_t i = 0; i < kept.size(); ++i) places[kept[i]] = static_cast<std::int32_t>(i);
  return places;
}

/// `move` gives an entry its new place.
template <class Move>
void rebuild_sparse(Numbers& numbers, std::size_t rows, std::size_t cols, Move move) {
  const std::size_t count = std::get<SparseMatrix>(numbers).values.size();
  require_memory(2.0 * sizeof(Entry) * static_cast<double>(count), "rearranging the matrix");
  std::vector<Entry> entries;
  entries.reserve(count);
  for_each_value(numbers, [&](std::size_t row, std::size_t col, double value) {
    Entry entry{static_cast<std::int32_t>(row), static_cast<std::int32_t>(col), value};
    move(entry);
    if (entry.row != kDropped && entry.col != kDropped) entries.push_back(entry);
  });
  numbers = SparseMatrix();
  numbers = from_entries(std::move(entries), rows, cols);
}

template <class Change>
void change_dense(Numbers& numbers, Change change) {
  if (auto* matrix = std::get_if<Matrix>(&numbers)) {
    change(*matrix);
  } else {
    change(std::get<FloatMatrix>(numbers));
  }
}

}  // namespace

SparseMatrix from_entries(std::vector<Entry> entries, std::size_t rows, std::size_t cols) {
  SparseMatrix matrix{
      .row_starts = std::vector<std::int64_t>(rows + 1), .rows = rows, .cols = cols};
  std::vector<std::int64_t>& starts = matrix.row_starts;
  for (const Entry& entry : entries) ++starts[static_cast<std::size_t>(entry.row)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  matrix.columns.resize(entries.size());
  matrix.values.resize(entries.size());
  for (std::size_t i = entries.size(); i-- > 0;) {
    const auto at = static_cast<std::size_t>(--starts[static_cast<std::size_t>(entries[i].row)]);
    matrix.columns[at] = entries[i].col;
    matrix.values[at] = entries[i].value;
  }

  std::size_t kept = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    entries.clear();
    for (auto at = static_cast<std::size_t>(starts[row]); std::cmp_less(at, starts[row + 1]);
         ++at) {
      entries.push_back({0, matrix.columns[at], matrix.values[at]});
    }
    if (!std::ranges::is_sorted(entries, {}, &Entry::col)) {
      std::ranges::stable_sort(entries, {}, &Entry::col);
    }
    starts[row] = static_cast<std::int64_t>(kept);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i > 0 && entries[i].col == entries[i - 1].col) {
        matrix.values[kept - 1] += entries[i].value;
      } else {
        matrix.columns[kept] = entries[i].col;
        matrix.values[kept++] = entries[i].value;
      }
    }
  }
  starts[rows] = static_cast<std::int64_t>(kept);
  matrix.columns.resize(kept);
  matrix.values.resize(kept);
  return matrix;
}

void transpose(Numbers& numbers) {
  if (const auto* sparse = std::get_if<SparseMatrix>(&numbers)) {
    return rebuild_sparse(numbers, sparse->cols, sparse->rows,
                          [](Entry& entry) { std::swap(entry.row, entry.col); });
  }
  change_dense(numbers, [](auto& matrix) {
    constexpr std::size_t kBand = 16;  // Rows at a time, so that each cache line is written once.
    require_memory(2.0 * static_cast<double>(std::span(matrix.values).size_bytes()), "transposing");
    decltype(matrix.values) values(matrix.values.size());
    for (std::size_t band = 0; band < matrix.rows; band += kBand) {
      for (std::size_t col = 0; col < matrix.cols; ++col) {
        for (std::size_t row = band; row < std::min(band + kBand, matrix.rows); ++row) {
          values[col * matrix.rows + row] = matrix.values[row * matrix.cols + col];
        }
      }
    }
    matrix.values = std::move(values);
    std::swap(matrix.rows, matrix.cols);
  });
}

void keep_rows(Numbers& numbers, const std::vector<std::size_t>& rows) {
  if (const auto* sparse = std::get_if<SparseMatrix>(&numbers)) {
    const std::vector<std::int32_t> places = new_places(rows, sparse->rows);
    return rebuild_sparse(numbers, rows.size(), sparse->cols, [&](Entry& entry) {
      entry.row = places[static_cast<std::size_t>(entry.row)];
    });
  }
  change_dense(numbers, [&](auto& matrix) {
    const auto all = matrix.view();
    std::size_t at = 0;
    for (const std::size_t row : rows) {
      for (const auto value : all.row(row)) matrix.values[at++] = value;
    }
    matrix.values.resize(at);
    matrix.rows = rows.size();
  });
}

void keep_columns(Numbers& numbers, const std::vector<std::size_t>& cols) {
  if (const auto* sparse = std::get_if<SparseMatrix>(&numbers)) {
    const std::vector<std::int32_t> places = new_places(cols, sparse->cols);
    return rebuild_sparse(numbers, sparse->rows, cols.size(), [&](Entry& entry) {
      entry.col = places[static_cast<std::size_t>(entry.col)];
    });
  }
  change_dense(numbers, [&](auto& matrix) {
    decltype(matrix.values) old_row;
    std::size_t at = 0;
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      const auto values = matrix.view().row(row);
      old_row.assign(values.begin(), values.end());
      for (const std::size_t col : cols) matrix.values[at++] = old_row[col];
    }
    matrix.values.resize(at);
    matrix.cols = cols.size();
  });
}

Matrix to_matrix(Numbers numbers) {
  if (auto* matrix = std::get_if<Matrix>(&numbers)) return std::move(*matrix);
  const std::size_t rows = row_count(view_of(numbers));
  const std::size_t cols = column_count(view_of(numbers));
  require_memory(static_cast<double>(rows) * static_cast<double>(cols) * sizeof(double),
                 "holding it in double precision");
  Matrix matrix(rows, cols);
  for_each_value(numbers,
                 [&](std::size_t row, std::size_t col, double value) { matrix(row, col) = value; });
  return matrix;
}

std::vector<std::size_t> places_of(const std::vector<bool>& flags, bool wanted) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < flags.size(); ++place) {
    if (flags[place] == wanted) places.push_back(place);
  }
  return places;
}

}  // namespace truemap::io
