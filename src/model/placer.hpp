#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "model/archive.hpp"
#include "model/fitted_rows.hpp"
#include "space/row_ranker.hpp"
#include "stress/stress.hpp"
#include "truemap/model.hpp"

namespace truemap {

/// A new row, by its distances to the fitted rows.
struct NewRow {
  /// `out[i]` becomes the distance to the fitted row `rows[i]`.
  std::function<void(std::span<const Index> rows, float* out)> measure;
  /// Nearest first: at least one, and as many as the placer asks for where that many are known.
  std::span<const Neighbor> nearest;
};

/// One way to find a new row's position.
class Placer {
 public:
  virtual ~Placer() = default;

  virtual std::size_t neighbors_needed() const = 0;
  /// If so, an index of the fitted rows would save nothing.
  virtual bool measures_every_row() const { return false; }
  virtual void place(const NewRow& row, std::span<double> position) const = 0;
};

// Each `store_` function puts in the archive what its placer needs beyond the rows and the map.
// The arguments of a placer must outlive it.

std::unique_ptr<Placer> interpolating_placer(const FittedRows& rows, const ModelInfo& info);

void store_forces(const Space& space, const Recipe& recipe, const MapOptions& options,
                  Archive& archive, Run& run);
std::unique_ptr<Placer> relaxing_placer(const Archive& archive, const FittedRows& rows,
                                        const ModelInfo& info);

std::unique_ptr<Placer> attracting_placer(const Archive& archive, const ModelInfo& info);

/// With a `bandwidth`, in the unit of the distances, the map is kernel PCA's.
void store_gower(const Space& space, const Matrix& map, std::optional<double> bandwidth,
                 Archive& archive);
std::unique_ptr<Placer> gower_placer(const Archive& archive, const FittedRows& rows,
                                     const ModelInfo& info, std::optional<double> bandwidth);

}  // namespace truemap
