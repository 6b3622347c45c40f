#include "cli/page.hpp"

#include "cli/text.hpp"
#include "truemap/error.hpp"
#include "truemap/report.hpp"

namespace truemap::cli {

#ifdef TRUEMAP_HAS_REPORT

void require_report() {}

std::string page(const Results& results, const Arguments& arguments, const RunOptions& run) {
  const ReportOptions options{.title = printable(results.input.name),
                              .embed_data = !arguments.report_without_data,
                              .check = arguments.check};
  const Annotations& annotations = results.input.annotations;
  if (results.sweep != nullptr) {
    return make_report(results.data, *results.sweep, annotations, options, run);
  }
  std::vector<ReportMap> maps;
  for (const Entry& entry : results.entries) {
    maps.push_back({entry.name, entry.map.coordinates, entry.diagnosis});
  }
  return make_report(results.data, maps, annotations, options, run);
}

#else

void require_report() {
  throw OptionError(
      "this truemap was built without --report, which needs Node to build; use --plot, or build "
      "again with -DTRUEMAP_BUILD_REPORT=ON");
}

std::string page(const Results&, const Arguments&, const RunOptions&) {
  require_report();
  return {};
}

#endif

}  // namespace truemap::cli
