#include "module.hpp"
#include "records.hpp"
#include "report/page/page.hpp"
#include "report/page/withheld.hpp"
#include "truemap/report.hpp"

namespace truemap::python {

TRUEMAP_RECORD(ReportOptions, TRUEMAP_FIELD(title), TRUEMAP_FIELD(embed_data), TRUEMAP_FIELD(check),
               TRUEMAP_FIELD(column_names), TRUEMAP_FIELD(findings), TRUEMAP_FIELD(features),
               TRUEMAP_FIELD(notes));

void bind_results(nb::module_& module) {
  bind(
      module, "add_areas", +[](const Data& data, CheckedMap map, const RunOptions& run) {
        add_areas(map, data, run);
        return map;
      });
  bind(module, "notes_of", &notes_of);
  bind(module, "json_text",
       static_cast<std::string (*)(const CheckedMap&, const Annotations&)>(&json_text));
  bind(module, "value_names", &value_names);
  bind(module, "needs_given_columns", &page::needs_given_columns);
  bind(module, "notes_on_kept_text", &page::notes_on_kept_text);
  bind(module, "report",
       static_cast<std::string (*)(const Data&, Series, const Annotations&, const ReportOptions&,
                                   const RunOptions&)>(&make_report));
}

}  // namespace truemap::python
