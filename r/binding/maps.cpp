// Making and mending a map.

#include "input.hpp"
#include "results.hpp"
#include "truemap/mend.hpp"
#include "truemap/model.hpp"

namespace truemap::r {

sexp make_fit(Call& call) {
  Settings& settings = call.settings();
  const std::string method = settings.text("method").value_or(std::string(kDefaultMethod));
  auto options = settings.options<MapOptions>();
  options.method = method;
  validate(options);
  const auto checking = settings.options<CheckOptions>();
  validate(checking);
  const bool checks = settings.flag("check", true);
  const bool findings = settings.flag("findings", true);
  const bool keeps_model = settings.flag("keep_model", true);

  Input input(call);
  const io::DataSet& set = input.set();
  std::vector<std::string> start_notes;
  if (!input.maps().empty()) {
    options.init = std::move(input.maps()[0].coordinates);
    start_notes = input.maps()[0].notes;
  }
  MapResult made = make_map(input.data(), options, call.run());
  List fit;
  fit.with("map", map_of(made.coordinates, set))
      .with("columns", set.options.column_names)
      .with("method", method)
      .with("summary", made.summary);
  if (keeps_model) {
    const bool chosen = is_true(call["chooses_columns"]);
    const Model model(input.data(), options, made, {set.annotations, set.id_column, chosen},
                      call.run());
    fit.with("model", raw_of(model.to_bytes()));
  }
  CheckedMap map = checked_map({method, method, {}, std::move(made)});
  map.notes.insert(map.notes.begin(), start_notes.begin(), start_notes.end());
  if (checks) {
    input.judge(map, checking, findings);
    fit.with("check", result_of(map, set));
  }
  return fit.with("notes", input.notes({std::move(map)})).done();
}

sexp mend_map(Call& call) {
  Settings& settings = call.settings();
  const MendOptions options{settings.number<double>("tradeoff").value_or(kDefaultRankTradeoff),
                            settings.options<CheckOptions>()};
  validate(options);
  Input input(call);
  const MendResult mended = mend(input.data(), input.maps().at(0).coordinates, options, call.run());
  return List()
      .with("map", map_of(mended.coordinates, input.set()))
      .with("given_axes", input.maps()[0].axis_names)
      .with("summary", mended.summary)
      .with("notes", input.notes(input.maps()))
      .done();
}

}  // namespace truemap::r
