#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// A view, with what keeps it alive where the numbers are our own.
struct Values {
  DataView view;
  std::shared_ptr<const void> owner;

  template <class Owned>
  static Values owning(Owned numbers) {
    auto kept = std::make_shared<const Owned>(std::move(numbers));
    return {kept->view(), kept};
  }
};

/// Calls `visit(column, value)` for each cell of a dense row, or each stored cell of a sparse one.
template <class Visit>
void for_each_cell(const DataView& view, std::size_t row, Visit visit) {
  std::visit(
      [&]<class View>(const View& held) {
        if constexpr (std::is_same_v<View, SparseView>) {
          const auto end = static_cast<std::size_t>(held.row_starts[row + 1]);
          for (auto at = static_cast<std::size_t>(held.row_starts[row]); at < end; ++at) {
            visit(static_cast<std::size_t>(held.columns[at]), held.values[at]);
          }
        } else {
          const auto cells = held.row(row);
          for (std::size_t c = 0; c < cells.size(); ++c) visit(c, static_cast<double>(cells[c]));
        }
      },
      view);
}

/// Calls `visit(row)` for each row in order, on this thread, and stops when the run is cancelled.
template <class Visit>
void for_each_row(const DataView& view, Run& run, Visit visit) {
  constexpr std::size_t kRowsBetweenPolls = 64;
  for (std::size_t row = 0, rows = row_count(view); row < rows; ++row) {
    if (row % kRowsBetweenPolls == 0) run.poll();
    visit(row);
  }
}

inline bool is_sparse(const DataView& view) { return std::holds_alternative<SparseView>(view); }

/// Throws `InputError` unless the view's spans fit its shape.
void require_well_formed(const DataView& view);

Matrix to_dense(const DataView& view);

/// Dense or sparse, whichever is faster for these numbers. As the content alone decides, the form
/// that they came in cannot change a bit of any result.
Values store_by_content(const DataView& view, Run& run);

/// In this form, whatever the content.
Values store_as(const DataView& view, bool sparse, Run& run);

/// "row 3", or "row 3 (Paris)" where there are names.
std::string name_place(std::string_view kind, std::size_t position,
                       std::span<const std::string> names);

/// The least power of two above `magnitude`, kept where its inverse is finite too.
double unit_above(double magnitude);

}  // namespace truemap
