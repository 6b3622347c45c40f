#include "module.hpp"
#include "records.hpp"
#include "truemap/stability.hpp"

namespace truemap::python {

TRUEMAP_RECORD(StabilityOptions, TRUEMAP_FIELD(map), TRUEMAP_FIELD(runs), TRUEMAP_FIELD(k));
TRUEMAP_RECORD(Stability, TRUEMAP_FIELD(points), TRUEMAP_FIELD(mean), TRUEMAP_FIELD(k),
               TRUEMAP_FIELD(summary));

void bind_series(nb::module_& module) {
  module.attr("DEFAULT_SWEEP_STEPS") = kDefaultSweepSteps;
  bind(
      module, "sweep", +[](const Data& data, const SweepOptions& options, const RunOptions& run) {
        return series_of(sweep(data, options, run));
      });
  bind(module, "count_entries", &parts::count_entries);
  bind(module, "make_entry", &parts::make_entry);
  bind(
      module, "merge_entries",
      +[](std::vector<SweepEntry> entries) { return series_of(parts::merge(std::move(entries))); });

  bind(
      module, "compare",
      +[](const Data& data, const CompareOptions& options, const RunOptions& run) {
        return series_of(compare(data, options, run));
      });

  module.attr("DEFAULT_STABILITY_RUNS") = kDefaultStabilityRuns;
  bind(module, "stability", &stability);
  bind(
      module, "stability_of",
      +[](const std::vector<Matrix>& maps, const StabilityOptions& options, const RunOptions& run) {
        return stability_of(maps, options.k, run);
      });
  bind(module, "validate_stability", static_cast<void (*)(const StabilityOptions&)>(&validate));
  bind(module, "refit_neighbors", &parts::refit_neighbors);
  bind(module, "merge_refits", &parts::merge_refits);
}

}  // namespace truemap::python
