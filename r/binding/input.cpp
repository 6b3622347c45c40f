#include "input.hpp"

#include <algorithm>

#include "results/loaded_maps.hpp"
#include "tables.hpp"

namespace truemap::r {
namespace {

io::InputOptions last_settings(Settings& settings) {
  io::InputOptions options = settings.input_options();
  options.data = settings.options<DataOptions>();
  settings.refuse_the_rest();
  return options;
}

std::optional<io::LoadedFeatures> features_in(const Call& call, const io::DataSet& set,
                                              const io::InputOptions& options) {
  if (Rf_isNull(call["features"])) return std::nullopt;
  return io::take_features(held_table(call["features"]), set, options);
}

}  // namespace

io::DataSet data_set_in(const Call& call, io::InputOptions options) {
  options.distances = is_true(field(call["data"], "is_dist"));
  options.labels = texts_of(call["label_columns"]);
  if (SEXP text = call["text_column"]; !Rf_isNull(text)) options.text = text_in(text);
  return io::take_data(held_table(call["data"]), held_tables(call["descriptions"]), options);
}

Input::Input(Call& call)
    : run_(call.run()),
      options_(last_settings(call.settings())),
      set_(data_set_in(call, options_)),
      maps_(ready_to_check(io::take_maps(held_tables(call["maps"]), set_, options_))),
      features_(set_, features_in(call, set_, options_)),
      data_(set_.view(), set_.options, run_) {}

void Input::judge(CheckedMap& map, const CheckOptions& options, bool findings,
                  std::size_t groupings) const {
  map.diagnosis = check(data_, map.coordinates, options, run_);
  if (!findings) return;
  add_findings(map, data_, set_.annotations,
               {.groupings = groupings, .features = features_.named_features()}, run_);
}

std::vector<std::string> Input::notes(std::vector<CheckedMap> maps) const {
  Series series{std::move(maps), set_.notes};
  std::ranges::copy(features_.notes(), std::back_inserter(series.notes));
  return notes_of(data_, series);
}

}  // namespace truemap::r
