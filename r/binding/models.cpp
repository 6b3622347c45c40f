// Placing new rows, and the model's file. R holds a model as the bytes of that file.

#include <cmath>

#include "input.hpp"
#include "io/write.hpp"
#include "results.hpp"
#include "results/placed.hpp"

namespace truemap::r {

sexp place_rows(Call& call) {
  Settings& settings = call.settings();
  const io::InputOptions reading = settings.input_options();
  PlaceOptions options{.fill_missing = reading.missing == io::Missing::Mean,
                       .score = settings.flag("scores", false),
                       .k = settings.number<int>("k")};
  settings.refuse_the_rest();
  const Model model = Model::from_bytes(bytes_of(call["model"]));
  const io::DataSet set = data_set_in(call, options_for_new_rows(reading, model.info()));
  options.column_names = set.options.column_names;
  options.row_names = set.options.row_names;
  const Placement found = place(model, set.view(), options, call.run());

  List placed;
  placed.with("map", map_of(found.coordinates, set))
      .with("notes", Placed{model.info(), set, found}.notes());
  if (!options.score) return placed.done();
  const GivenRows given(set);
  const auto padded = [&](const auto& values) { return given.padded(values, std::nan("")); };
  List scores;
  scores.with("trustworthiness", padded(found.trustworthiness))
      .with("continuity", padded(found.continuity))
      .with("remoteness", padded(found.remoteness))
      .with("nearest", padded(found.nearest))
      .with("familiarity", padded(found.familiarity))
      .with("unfamiliar", padded(found.unfamiliar));
  return placed.with("scores", scores.done()).done();
}

sexp save_model(Call& call) {
  Model::from_bytes(bytes_of(call["model"])).save(path_in(call["file"]));
  return List().done();
}

sexp load_model(Call& call) {
  const Model model = Model::load(path_in(call["file"]), call.run());
  const ModelInfo& info = model.info();
  List measure;
  for (const auto& option : options_of<DataOptions>()) {
    const auto given = info.options.find(std::string(option.name));
    if (given == info.options.end()) continue;
    if (std::holds_alternative<bool>(option.type)) {
      measure.with(option.name, given->second == "true");
    } else {
      measure.with(option.name, given->second);
    }
  }
  return List()
      .with("measure", measure.done())
      .with("coordinates", info.map.coordinates)
      .with("axes", io::coordinate_names(info.map.coordinates.cols))
      .with("ids", info.origin.annotations.ids)
      .with("columns", info.column_names)
      .with("method", info.method)
      .with("summary", info.map.summary)
      .with("model", raw_of(model.to_bytes()))
      .done();
}

}  // namespace truemap::r
