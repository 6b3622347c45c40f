#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "base/run.hpp"
#include "truemap/map.hpp"

/// What SOM and GTM share: a grid of nodes in the map, each with a prototype in the data.
namespace truemap {

struct NodeGrid {
  std::size_t side = 0;
  std::size_t axes = 0;

  /// How far apart the numbers of two nodes are that are neighbours along `axis`.
  std::size_t stride(std::size_t axis) const { return axis == 0 ? 1 : side * stride(axis - 1); }
  std::size_t size() const { return stride(axes); }
  /// From 0 to below `side`.
  std::size_t place(std::size_t node, std::size_t axis) const { return node / stride(axis) % side; }
  /// A row for each node, from −1 to 1.
  Matrix positions() const;
  /// "20 × 20".
  std::string describe() const;
};

/// Throws `InputError` if the options ask for too many nodes or dimensions.
void require_small_grid(const MapOptions& options);

NodeGrid choose_grid(const MapOptions& options, std::size_t rows, std::size_t axes);

/// All of `rows`, or a random sample where that trains the grid as well.
Matrix training_rows(const Matrix& rows, const NodeGrid& grid, std::uint64_t seed);

/// Prototypes on the plane of the first axes of the centred `rows`, with about their spread.
Matrix flat_prototypes(const Matrix& rows, const NodeGrid& grid);

/// Scores a row x against each prototype w by x · w − ½|w|², which is ½|x|² − ½|x − w|².
class NodeScorer {
 public:
  explicit NodeScorer(const Matrix& prototypes);

  /// A row of scores for each of `count` rows, `widened` by the lowest number.
  Matrix scores(const Matrix& rows, std::size_t first, std::size_t count) const;

 private:
  Matrix columns_;
  std::vector<double> offsets_;
};

/// The rows that are scored at a time.
inline constexpr std::size_t kRowsScored = 64;

}  // namespace truemap
