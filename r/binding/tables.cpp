#include "tables.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "io/reshape.hpp"
#include "space/values.hpp"
#include "truemap/error.hpp"

namespace truemap::r {
namespace {

template <class T, class From>
std::vector<T> copy_of(std::span<const From> cells) {
  require_memory(static_cast<double>(sizeof(T) * cells.size()), "a copy of the table");
  return {cells.begin(), cells.end()};
}

/// R stores a matrix column after column, so this is its transpose.
io::Numbers as_stored(SEXP table) {
  const std::span<const double> shape = numbers_of(field(table, "shape"));
  if (shape.size() != 2) throw InputError("a matrix needs two dimensions");
  const auto rows = static_cast<std::size_t>(shape[1]);
  const auto cols = static_cast<std::size_t>(shape[0]);
  std::vector<double> values = copy_of<double>(numbers_of(field(table, "values")));
  SEXP starts = field(table, "column_starts");
  if (Rf_isNull(starts)) {
    Matrix matrix;
    matrix.values = std::move(values);
    matrix.rows = rows;
    matrix.cols = cols;
    return matrix;
  }
  return SparseMatrix{copy_of<std::int64_t>(integers_of(starts)),
                      copy_of<std::int32_t>(integers_of(field(table, "rows"))), std::move(values),
                      rows, cols};
}

io::ForeignColumn typed_column(std::string name, SEXP column) {
  SEXP texts = field(column, "texts");
  return {.name = std::move(name),
          .is_text = !Rf_isNull(texts),
          .numbers = copy_of<double>(numbers_of(field(column, "numbers"))),
          .texts = texts_of(texts)};
}

}  // namespace

io::HeldTable held_table(SEXP table) {
  io::HeldTable held{.name = text_in(field(table, "name")),
                     .row_names = texts_of(field(table, "row_names"))};
  if (!held.row_names.empty()) {
    held.id_source =
        is_true(field(table, "names_are_stated")) ? io::IdSource::Stated : io::IdSource::Index;
  }
  std::vector<std::string> names = texts_of(field(table, "column_names"));
  if (SEXP columns = field(table, "columns"); !Rf_isNull(columns)) {
    for (SEXP column : elements_of(columns))
      held.columns.push_back(typed_column(names.at(held.columns.size()), column));
    return held;
  }
  held.array = as_stored(table);
  require_well_formed(io::view_of(*held.array));
  if (!is_true(field(table, "is_transposed"))) io::transpose(*held.array);
  if (!names.empty() && names.size() != column_count(io::view_of(*held.array)))
    throw InputError(held.name + " does not have a name for each column");
  held.array_columns = std::move(names);
  return held;
}

std::vector<io::HeldTable> held_tables(SEXP list) {
  std::vector<io::HeldTable> tables;
  for (SEXP table : elements_of(list)) tables.push_back(held_table(table));
  return tables;
}

}  // namespace truemap::r
