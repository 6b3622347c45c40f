#include "manifold/manifold.hpp"

#include <algorithm>
#include <utility>

#include "spectral/axes.hpp"

namespace truemap {

MapResult Manifold::result(const Matrix& coordinates, int dimensions, std::string summary) const {
  MapResult result{
      padded_to(chosen_rows(coordinates, point_of()), static_cast<std::size_t>(dimensions)),
      std::move(summary), graph().notes};
  center(result.coordinates);
  orient_axes(result.coordinates);
  if (coordinates.cols < result.coordinates.cols) {
    result.notes.push_back(describe_unused_axes(coordinates.cols, result.coordinates.cols));
  }
  return result;
}

}  // namespace truemap
