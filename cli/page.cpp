#include "cli/page.hpp"

#include "cli/text.hpp"
#include "truemap/error.hpp"
#include "truemap/report.hpp"

namespace truemap::cli {

#ifdef TRUEMAP_HAS_REPORT

void require_report() {}

std::string page(const Results& results, const Arguments& arguments, const RunOptions& run) {
  const io::DataSet& input = results.input;
  // The file's name alone: a page that is passed on should not show its maker's folders.
  ReportOptions options{.title = printable(input.name.substr(input.name.find_last_of("/\\") + 1)),
                        .embed_data = !arguments.report_without_data,
                        .notes = input_notes(input, results.data),
                        .check = arguments.check};
  for (const std::string& note : map_notes(results)) options.notes->push_back(note);
  if (!input.options.pca && input.options.metric != Metric::Precomputed) {
    const std::string suffix = input.options.standardize ? " (standardised)" : "";
    for (const std::string& name : input.options.column_names) {
      options.column_names.push_back(name + suffix);
    }
  }
  const Annotations& annotations = input.annotations;
  if (results.sweep != nullptr) {
    return make_report(results.data, *results.sweep, annotations, options, run);
  }
  if (results.ranking != nullptr) {
    return make_report(results.data, *results.ranking, annotations, options, run);
  }
  std::vector<ReportMap> maps;
  for (const Entry& entry : results.entries) {
    maps.push_back({entry.name, entry.map.coordinates, entry.diagnosis, entry.map.columns});
  }
  if (results.moves != nullptr) maps[1].mended_from = maps[0].name;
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
