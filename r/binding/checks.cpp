// Judging maps, and explaining rows.

#include <algorithm>

#include "input.hpp"
#include "io/output.hpp"
#include "report/page/page.hpp"
#include "report/page/withheld.hpp"
#include "results.hpp"
#include "truemap/mend.hpp"
#include "truemap/report.hpp"

namespace truemap::r {
namespace {

/// `sources` has a name for each map, which is empty unless the map was mended.
void mark_mended(Series& series, const std::vector<std::string>& sources) {
  for (std::size_t at = 0; at < sources.size(); ++at) {
    if (sources[at].empty()) continue;
    CheckedMap& map = series.maps.at(at);
    map.mended_from = sources[at];
    map.columns.push_back(
        {"moved", moves_between(series.source_of(map)->coordinates, map.coordinates).shares});
  }
}

std::vector<Index> from_zero(SEXP positions) {
  std::vector<Index> rows;
  for (const int position : integers_of(positions))
    rows.push_back(static_cast<Index>(position) - 1);
  return rows;
}

}  // namespace

sexp check_map(Call& call) {
  const auto options = call.settings().options<CheckOptions>();
  validate(options);
  const bool findings = call.settings().flag("findings", true);
  Input input(call);
  CheckedMap& map = input.maps().at(0);
  input.judge(map, options, findings);
  return List()
      .with("check", result_of(map, input.set()))
      .with("notes", input.notes(std::move(input.maps())))
      .done();
}

sexp write_report(Call& call) {
  Settings& settings = call.settings();
  const std::string title = settings.text("title").value_or("");
  const bool embeds_data = settings.flag("embed_data", true);
  const bool findings = settings.flag("findings", true);
  auto checking = settings.options<CheckOptions>();
  validate(checking);
  checking.keep_neighbors = true;
  const std::string path = Rf_isNull(call["file"]) ? "" : path_in(call["file"]);
  io::Outputs outputs({});
  if (!path.empty()) outputs.add(path);

  Input input(call);
  const io::DataSet& set = input.set();
  Series series{std::move(input.maps()), set.notes};
  mark_mended(series, texts_of(call["mended_from"]));
  for (CheckedMap& map : series.maps) input.judge(map, checking, findings, kPageGroupings);
  std::vector<std::string> notes = input.notes(series.maps);
  if (!embeds_data)
    std::ranges::copy(page::notes_on_kept_text(set.annotations), std::back_inserter(notes));
  ReportOptions options = page::options_for(input.data(), set, input.features().given());
  options.title = title;
  options.embed_data = embeds_data;
  options.check = checking;
  options.findings = findings;
  const std::string html =
      make_report(input.data(), std::move(series), set.annotations, options, call.run());
  if (!path.empty()) {
    outputs.write(path, html);
    outputs.commit();
  }
  return List().with("html", html).with("notes", notes).done();
}

sexp find_id_column(Call& call) {
  return List().with("name", data_set_in(call, {.missing = io::Missing::Keep}).id_column).done();
}

sexp explain_rows(Call& call) {
  io::InputOptions options{.columns = call.settings().texts("columns"),
                           .ignore = call.settings().texts("ignore"),
                           .missing = io::Missing::Keep};
  call.settings().refuse_the_rest();
  const std::vector<Index> rows = from_zero(call["rows"]);
  const std::vector<Index> others = from_zero(call["against"]);
  std::optional<std::span<const Index>> against;
  if (!Rf_isNull(call["against"])) against = others;
  const auto explained_by = [&](const Features& features) {
    return List()
        .with("table", columns_of(table_of(explain(features, rows, against, call.run()))))
        .done();
  };
  if (!Rf_isNull(call["texts"])) return explained_by(Words(texts_of(call["texts"])).features());
  const io::DataSet set = data_set_in(call, std::move(options));
  return explained_by({set.view(), set.options.column_names});
}

}  // namespace truemap::r
