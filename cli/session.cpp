#include "cli/session.hpp"

#include <fmt/core.h>

#include "cli/json.hpp"
#include "cli/page.hpp"
#include "cli/signals.hpp"
#include "cli/summary.hpp"
#include "truemap/error.hpp"
#include "truemap/inspect.hpp"
#include "truemap/model.hpp"

namespace truemap::cli {

namespace {

CheckOptions validated_check(const Arguments& arguments) {
  validate(arguments.check);
  if (arguments.areas && arguments.map.dimensions != 2) {
    throw OptionError("--areas needs a map with 2 axes");
  }
  return arguments.check;
}

Data prepare(const io::DataSet& input, const Arguments& arguments, const Context& context) {
  if (!arguments.neighbor_graph) return Data(input.view(), input.options, context.run);
  const io::DataSet graph = io::load_data(*arguments.neighbor_graph, {.missing = io::Missing::Keep},
                                          context.run, context.readers);
  DataOptions options = input.options;
  options.neighbor_graph = graph.view();
  return Data(input.view(), options, context.run);
}

}  // namespace

Session::Session(const Arguments& arguments, Context& context,
                 const std::vector<std::string>& map_paths,
                 const std::vector<std::string>& model_paths)
    : arguments_(arguments),
      context_(context),
      check_(validated_check(arguments)),
      writer_(arguments, map_paths, model_paths),
      input_(io::load_data(arguments.data, arguments.input, context.run, context.readers)),
      data_(prepare(input_, arguments, context)) {
  check_.keep_neighbors = arguments.report.has_value();
  // Someone who is watching can then stop a long run on a misread file.
  if (context.terminal.is_live()) context.terminal.say(input_summary(input_, data_));
}

io::LoadedMap Session::load_map(const std::string& source) const {
  io::LoadedMap map =
      io::load_map(source, input_, arguments_.input, context_.run, context_.readers);
  if (arguments_.areas && map.coordinates.cols != 2) {
    throw InputError(fmt::format("--areas needs a map with 2 axes, but {} has {}", source,
                                 map.coordinates.cols));
  }
  return map;
}

std::optional<Matrix> Session::initial_map() {
  if (!arguments_.init) return std::nullopt;
  io::LoadedMap loaded = load_map(*arguments_.init);
  init_notes_ = std::move(loaded.notes);
  return std::move(loaded.coordinates);
}

Entry Session::checked(Entry entry) const {
  context_.terminal.set_subject(entry.name);
  entry.diagnosis = check(data_, entry.map.coordinates, check_, context_.run);
  return entry;
}

void Session::save_map(const std::string& path, const Matrix& coordinates) {
  writer_.write(path, io::map_file(path, coordinates.view(), input_.annotations));
}

void Session::save_model(const std::string& path, const MapOptions& options, const MapResult& map) {
  const io::InputOptions& given = arguments_.input;
  const bool chosen = !given.columns.empty() || !given.ignore.empty();
  const Origin origin{input_.annotations, input_.id_column, chosen};
  writer_.write(path, Model(data_, options, map, origin, context_.run).to_bytes());
}

void Session::finish(std::span<Entry> entries, const Relation& relation) {
  for (Entry& entry : entries) {
    if (!arguments_.areas) break;
    entry.map.columns.push_back(
        {"area_distortion",
         area_distortion(data_, entry.map.coordinates, entry.diagnosis.scale, context_.run)});
  }
  Terminal& terminal = context_.terminal;
  terminal.set_subject("");
  const Results results{relation, input_, data_, entries, init_notes_};
  if (arguments_.report) writer_.write(*arguments_.report, page(results, arguments_, context_.run));
  if (arguments_.plot) writer_.write(*arguments_.plot, figure(results, context_.run));
  if (arguments_.points)
    writer_.write(*arguments_.points, points_table(results, *arguments_.points));
  if (arguments_.json) writer_.write(kStandardOutput, json_text(results));

  // The summary is the result of `check`, so it goes where results go.
  const bool summary_is_result =
      arguments_.command == run_check && standard_output_is_free(arguments_);
  const bool input_is_told = terminal.is_live() && !(summary_is_result && output_is_redirected());
  const std::string summary =
      (input_is_told ? "" : input_summary(input_, data_)) + result_summary(results);

  stop_if_asked();
  terminal.clear_progress();
  if (summary_is_result && !arguments_.quiet) io::write_standard_output(summary);
  writer_.commit(terminal, summary_is_result ? "" : summary);
  if (arguments_.areas && !arguments_.points && !arguments_.report) {
    terminal.say("To see the area distortions, add --points or --report.\n");
  }
}

}  // namespace truemap::cli
