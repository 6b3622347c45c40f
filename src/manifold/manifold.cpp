#include "manifold/manifold.hpp"

#include <algorithm>
#include <utility>

#include "spectral/axes.hpp"

namespace truemap {

MapResult Manifold::result(const Matrix& coordinates, int dimensions, std::string summary) const {
  MapResult result{Matrix(point_of().size(), static_cast<std::size_t>(dimensions)),
                   std::move(summary), graph().notes};
  for (std::size_t row = 0; row < point_of().size(); ++row) {
    std::ranges::copy(coordinates.row(point_of()[row]), result.coordinates.row(row).begin());
  }
  center(result.coordinates);
  orient_axes(result.coordinates);
  if (coordinates.cols < result.coordinates.cols) {
    result.notes.push_back(describe_unused_axes(coordinates.cols, result.coordinates.cols));
  }
  return result;
}

}  // namespace truemap
