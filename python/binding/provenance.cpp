#include "data/provenance.hpp"

#include "module.hpp"
#include "records.hpp"

namespace truemap::python {

TRUEMAP_RECORD(Measure, TRUEMAP_FIELD(columns), TRUEMAP_FIELD(metric));

template <>
struct Convert<Metric> {
  static Metric read(nb::handle object, std::string_view name) {
    return parse_metric(from_python<std::string>(object, name));
  }
  static nb::object write(Metric metric) { return to_python(name_of(metric)); }
};

void bind_provenance(nb::module_& module) {
  bind(module, "metric_name", +[](Metric metric) { return metric; });
  bind(module, "measure_behind", &measure_behind);
  bind(module, "link_rank", &link_rank);
  bind(module, "is_projection", &is_projection);
}

}  // namespace truemap::python
