#include "mend/spacing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "space/map_search.hpp"

namespace truemap {

std::vector<float> spacings_of(const Positions& positions, Run& run) {
  static_assert(kSpacingNeighbor <= kWidestVector);
  const MapSearch search(positions, run);
  const std::size_t count = std::min(kSpacingNeighbor, positions.size() - 1);
  std::vector<float> spacings(positions.size());
  const Chunks chunks{positions.size(), 1024};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t place = chunks.begin(chunk); place < chunks.end(chunk); ++place) {
      std::array<float, kWidestVector> squares{};
      std::array<Index, kWidestVector> nearest{};
      const Index point = search.order()[place];
      search.find(positions.of(point), {squares.data(), nearest.data(), count}, place);
      spacings[point] = std::sqrt(squares[count - 1]);
    }
  });
  return spacings;
}

}  // namespace truemap
