#include "truemap/report.hpp"

#include "module.hpp"
#include "records.hpp"

namespace truemap::python {

TRUEMAP_RECORD(ReportMap, TRUEMAP_FIELD(name), TRUEMAP_FIELD(coordinates), TRUEMAP_FIELD(columns),
               TRUEMAP_FIELD(mended_from));
TRUEMAP_RECORD(ReportOptions, TRUEMAP_FIELD(title), TRUEMAP_FIELD(embed_data), TRUEMAP_FIELD(check),
               TRUEMAP_FIELD(column_names));

namespace {

template <class Maps>
std::string report(const Data& data, const Maps& maps, const Annotations& annotations,
                   const ReportOptions& options, const RunOptions& run) {
  return make_report(data, maps, annotations, options, run);
}

}  // namespace

void bind_report(nb::module_& module) {
  bind(module, "report_maps", &report<std::vector<ReportMap>>);
  bind(module, "report_sweep", &report<Sweep>);
  bind(module, "report_comparison", &report<Comparison>);
}

}  // namespace truemap::python
