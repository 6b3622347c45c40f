#pragma once

#include <cstdint>
#include <span>

#include "convert.hpp"

namespace truemap::python {

template <class Number>
std::span<const Number> span_of(nb::handle object) {
  const auto array = nb::cast<Array<Number, 1>>(object, /*convert=*/false);
  return {array.data(), array.size()};
}

template <class Number>
MatrixView<Number> dense_view(const Array<Number, 2>& array) {
  return {{array.data(), array.size()}, array.shape(0), array.shape(1)};
}

/// Views what `as_rows` gives. Nothing is converted here: a view of a converted copy would outlive
/// it.
inline DataView view_of(nb::handle rows) {
  if (nb::hasattr(rows, "row_starts")) {
    const nb::object shape = rows.attr("shape");
    return SparseView{span_of<std::int64_t>(rows.attr("row_starts")),
                      span_of<std::int32_t>(rows.attr("columns")),
                      span_of<double>(rows.attr("values")), nb::cast<std::size_t>(shape[0]),
                      nb::cast<std::size_t>(shape[1])};
  }
  if (Array<float, 2> narrow; nb::try_cast(rows, narrow, /*convert=*/false)) {
    return dense_view(narrow);
  }
  return dense_view(nb::cast<Array<double, 2>>(rows, /*convert=*/false));
}

}  // namespace truemap::python
