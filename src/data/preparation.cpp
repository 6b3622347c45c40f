#include "data/preparation.hpp"

#include "data/residuals.hpp"
#include "space/metric.hpp"

namespace truemap {

Values Preparation::standardized(const DataView& view) const {
  return standardize(view, given, options.pca || ignores_shifts(options.metric));
}

PreparedRows Preparation::apply(const DataView& view, Run& run) const {
  Values values = store_as(view, is_sparse, run);
  if (options.standardize) values = standardized(values.view);
  if (!reduction) return {std::move(values), {}};
  Matrix scores = project(values.view, *reduction, run);
  std::vector<double> off_axes = truemap::residuals(values.view, *reduction, scores, run);
  return {Values::owning(std::move(scores)), std::move(off_axes)};
}

}  // namespace truemap
