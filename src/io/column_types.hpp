#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "io/layout.hpp"

namespace truemap::io {

/// What a file knows of its columns, beyond what their cells spell.
struct ColumnTypes {
  std::vector<std::size_t> texts;   ///< By their type, whatever they hold.
  std::vector<std::size_t> quoted;  ///< Those of `quoted_factors`.
  bool opens_with_index = false;
};

/// The columns of numbers in quotes, in a table whose other numbers have none. That is how R writes
/// a factor. In a sheet, numbers often become text by accident, so only a few levels count.
std::vector<std::size_t> quoted_factors(const Layout& layout, char delimiter, bool is_sheet);

/// 1 for `TRUE` and 0 for `FALSE`, in any case.
std::optional<double> read_truth(std::string_view cell);
bool holds_truths(const Layout& layout, std::size_t column);

}  // namespace truemap::io
