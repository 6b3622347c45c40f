#include "truemap/annotations.hpp"

#include <fmt/core.h>

#include "truemap/error.hpp"

namespace truemap {

void require_rows(const Annotations& annotations, std::size_t rows) {
  const auto require = [&](std::size_t count, const std::string& what) {
    if (count == rows) return;
    throw InputError(fmt::format("{} has {} rows, but the data has {}", what, count, rows));
  };
  if (!annotations.ids.empty()) require(annotations.ids.size(), "the column of ids");
  for (const LabelColumn& label : annotations.labels) {
    require(label.values.size(), fmt::format("the label \"{}\"", label.name));
  }
}

}  // namespace truemap
