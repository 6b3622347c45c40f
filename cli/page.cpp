#include "cli/page.hpp"

#include "report/page/page.hpp"
#include "report/page/withheld.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"
#include "truemap/report.hpp"

namespace truemap::cli {

#ifdef TRUEMAP_HAS_REPORT

void require_report() {}

std::vector<std::string> page_notes(const Annotations& annotations, const Arguments& arguments) {
  if (!arguments.report_without_data) return {};
  return truemap::page::notes_on_kept_text(annotations);
}

std::string page(const Data& data, Series series, const io::DataSet& input,
                 const Arguments& arguments, std::optional<Features> features,
                 const RunOptions& run) {
  ReportOptions options = truemap::page::options_for(data, input, std::move(features));
  // The file's name alone: a page that is passed on should not show its maker's folders.
  options.title = printable(input.name.substr(input.name.find_last_of("/\\") + 1));
  options.embed_data = !arguments.report_without_data;
  options.check = arguments.check;
  options.findings = !arguments.no_findings;
  return make_report(data, std::move(series), input.annotations, options, run);
}

#else

void require_report() {
  throw OptionError(
      "this truemap was built without --report, which needs Node to build; use --plot, or build "
      "again with -DTRUEMAP_BUILD_REPORT=ON");
}

std::vector<std::string> page_notes(const Annotations&, const Arguments&) { return {}; }

std::string page(const Data&, Series, const io::DataSet&, const Arguments&, std::optional<Features>,
                 const RunOptions&) {
  require_report();
  return {};
}

#endif

}  // namespace truemap::cli
