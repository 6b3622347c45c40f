#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "truemap/read.hpp"

namespace truemap::io {

template <class M>
constexpr bool kIsSparse = std::is_same_v<std::remove_cvref_t<M>, SparseMatrix>;

/// Calls `visit(row, col, value)` for each stored value, row after row. It may change the value.
template <class Visit>
void for_each_value(Numbers& numbers, Visit visit) {
  std::visit(
      [&](auto& matrix) {
        std::size_t at = 0;
        for (std::size_t row = 0; row < matrix.rows; ++row) {
          if constexpr (kIsSparse<decltype(matrix)>) {
            for (; std::cmp_less(at, matrix.row_starts[row + 1]); ++at) {
              visit(row, static_cast<std::size_t>(matrix.columns[at]), matrix.values[at]);
            }
          } else {
            for (std::size_t col = 0; col < matrix.cols; ++col)
              visit(row, col, matrix.values[at++]);
          }
        }
      },
      numbers);
}

struct Entry {
  std::int32_t row;
  std::int32_t col;
  double value;
};

/// Entries for the same place are added up.
SparseMatrix from_entries(std::vector<Entry> entries, std::size_t rows, std::size_t cols);

void transpose(Numbers& numbers);
/// `rows` must rise.
void keep_rows(Numbers& numbers, const std::vector<std::size_t>& rows);
/// In the order given, and each at most once.
void keep_columns(Numbers& numbers, const std::vector<std::size_t>& cols);
Matrix to_matrix(Numbers numbers);

/// Nothing, where `items` is empty.
template <class T>
std::vector<T> picked(const std::vector<T>& items, const std::vector<std::size_t>& places) {
  std::vector<T> result;
  if (items.empty()) return result;
  result.reserve(places.size());
  for (const std::size_t place : places) result.push_back(items[place]);
  return result;
}

/// The places at which `flags` is `wanted`.
std::vector<std::size_t> places_of(const std::vector<bool>& flags, bool wanted);

}  // namespace truemap::io
