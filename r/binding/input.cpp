#include "input.hpp"

#include "tables.hpp"

namespace truemap::r {
namespace {

io::InputOptions last_settings(Settings& settings) {
  io::InputOptions options = settings.input_options();
  options.data = settings.options<DataOptions>();
  settings.refuse_the_rest();
  return options;
}

std::vector<CheckedMap> maps_in(const Call& call, io::DataSet& set,
                                const io::InputOptions& options) {
  std::vector<CheckedMap> maps;
  for (io::LoadedMap& map : io::take_maps(held_tables(call["maps"]), set, options)) {
    maps.push_back({.name = map.name,
                    .coordinates = std::move(map.coordinates),
                    .summary = map.summary,
                    .notes = map.notes,
                    .axis_names = map.axis_names});
  }
  return maps;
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
      maps_(maps_in(call, set_, options_)),
      features_(features_in(call, set_, options_)),
      words_(words_of(set_.annotations)),
      data_(set_.view(), set_.options, run_) {}

std::optional<Features> Input::given_features() const {
  return features_ ? std::optional(features_->features()) : std::nullopt;
}

std::optional<Features> Input::features_of_findings() const {
  if (!features_ && words_) return words_->features();
  if (!features_ && data_.metric() == Metric::Precomputed) return std::nullopt;
  Features features = given_features().value_or(Features{set_.view(), set_.options.column_names});
  // A column's number tells a reader nothing.
  return features.names.empty() ? std::nullopt : std::optional(std::move(features));
}

void Input::judge(CheckedMap& map, const CheckOptions& options, bool findings) const {
  map.diagnosis = check(data_, map.coordinates, options, run_);
  if (findings)
    add_findings(map, data_, set_.annotations, {.features = features_of_findings()}, run_);
}

std::vector<std::string> Input::notes(std::vector<CheckedMap> maps) const {
  Series series{std::move(maps), set_.notes};
  if (features_) {
    const std::vector<std::string>& more = features_->table.notes;
    series.notes.insert(series.notes.end(), more.begin(), more.end());
  }
  return notes_of(data_, series);
}

}  // namespace truemap::r
