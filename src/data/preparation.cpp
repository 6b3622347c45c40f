#include "data/preparation.hpp"

#include "space/metric.hpp"

namespace truemap {

Values Preparation::standardized(const DataView& view) const {
  return standardize(view, given, options.pca || ignores_shifts(options.metric));
}

Values Preparation::apply(const DataView& view, Run& run) const {
  Values values = store_as(view, is_sparse, run);
  if (options.standardize) values = standardized(values.view);
  if (reduction) values = Values::owning(project(values.view, *reduction, run));
  return values;
}

}  // namespace truemap
