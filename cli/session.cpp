#include "cli/session.hpp"

#include <fmt/core.h>

#include "cli/page.hpp"
#include "cli/signals.hpp"
#include "io/load_graph.hpp"
#include "io/write.hpp"
#include "results/json.hpp"
#include "results/layout.hpp"
#include "results/loaded_maps.hpp"
#include "truemap/error.hpp"
#include "truemap/model.hpp"
#include "truemap/plot.hpp"
#include "truemap/report.hpp"

namespace truemap::cli {

namespace {

// The usual times for many rows, as multiples of that of a map. A check reuses its neighbours.
constexpr double kCostOfMap = 1;
constexpr double kCostOfCheck = 0.5;
constexpr double kCostOfSearch = 0.3;
constexpr double kCostOfFindings = 0.22;

CheckOptions validated_check(const Arguments& arguments) {
  validate(arguments.check);
  if (arguments.areas && arguments.map.dimensions != 2) {
    throw OptionError("--areas needs a map with 2 axes");
  }
  return arguments.check;
}

Data prepare(const io::DataSet& input, const Arguments& arguments, const Context& context,
             std::vector<std::string>& notes) {
  if (!arguments.neighbor_graph) return Data(input.view(), input.options, context.run);
  const io::LoadedGraph graph = io::load_graph(*arguments.neighbor_graph, input, arguments.input,
                                               context.run, context.readers);
  notes.insert(notes.end(), graph.notes.begin(), graph.notes.end());
  DataOptions options = input.options;
  options.neighbor_graph = io::view_of(graph.links);
  return Data(input.view(), options, context.run);
}

std::vector<CheckedMap> load_maps(io::DataSet& input, const Arguments& arguments,
                                  const Context& context) {
  std::vector<CheckedMap> maps = ready_to_check(
      io::load_maps(arguments.maps, input, arguments.input, context.run, context.readers));
  for (std::size_t at = 0; arguments.areas && at < maps.size(); ++at) {
    if (const std::size_t axes = maps[at].coordinates.cols; axes != 2) {
      throw InputError(
          fmt::format("--areas needs a map with 2 axes, but {} has {}", arguments.maps[at], axes));
    }
  }
  return maps;
}

}  // namespace

Session::Session(const Arguments& arguments, Context& context,
                 const std::vector<std::string>& map_paths,
                 const std::vector<std::string>& model_paths)
    : arguments_(arguments),
      context_(context),
      check_(validated_check(arguments)),
      writer_(arguments, map_paths, model_paths),
      input_(load_space(arguments, context)),
      maps_(load_maps(input_, arguments, context)),
      data_(prepare(input_, arguments, context, input_.notes)),
      notes_(input_.notes) {
  check_.keep_neighbors = arguments.report.has_value();
  if (!arguments.no_findings || arguments.report)
    features_.emplace(read_features(arguments, context, input_));
  // Someone who is watching can then stop a long run on a misread file.
  if (context.terminal.is_live())
    context.terminal.say(printable(input_.summary) + '\n' +
                         note_lines(notes_of(data_, {.notes = notes_})));
}

std::optional<Matrix> Session::initial_map() {
  if (!arguments_.init) return std::nullopt;
  io::LoadedMap loaded =
      io::load_map(*arguments_.init, input_, arguments_.input, context_.run, context_.readers);
  notes_.insert(notes_.end(), loaded.notes.begin(), loaded.notes.end());
  return std::move(loaded.coordinates);
}

void Session::expect_one_map(bool makes_it) {
  // Another sample may take any time.
  if (check_.sample != "auto") return;
  check_cost_ = kCostOfCheck + (makes_it ? 0 : kCostOfSearch);
  const double for_map = makes_it ? kCostOfMap : 0;
  context_.terminal.expect(for_map + check_cost_ + (arguments_.no_findings ? 0 : kCostOfFindings));
  context_.terminal.begin_call(for_map);
}

Diagnosis Session::diagnose(const std::string& name, const Matrix& coordinates) const {
  context_.terminal.set_subject(name);
  context_.terminal.begin_call(check_cost_);
  return check(data_, coordinates, check_, context_.run);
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

void Session::add_findings_to(Series& series) const {
  const FindingOptions options{.groupings = arguments_.report ? kPageGroupings : 1,
                               .features = features_->source.named_features()};
  for (CheckedMap& map : series.maps) {
    context_.terminal.set_subject(map.name);
    context_.terminal.begin_call(kCostOfFindings);
    add_findings(map, data_, input_.annotations, options, context_.run);
    if (arguments_.islands) add_islands(map);
  }
}

void Session::finish(Series series) {
  const RunOptions& run = context_.run;
  const Annotations& annotations = input_.annotations;
  Terminal& terminal = context_.terminal;
  series.notes = notes_;
  for (CheckedMap& map : series.maps) {
    if (arguments_.areas) add_areas(map, data_, run);
  }
  if (!arguments_.no_findings) add_findings_to(series);
  terminal.set_subject("");
  terminal.expect(0);
  // The summary is the result of `check`, so it goes where results go.
  const bool summary_is_result =
      arguments_.command == run_check && standard_output_is_free(arguments_);
  std::vector<std::string> notes = notes_of(data_, series);
  std::string summary = printable(input_.summary) + '\n';
  if (terminal.is_live() && !(summary_is_result && output_is_redirected())) {
    summary.clear();
    for (const std::string& told : notes_of(data_, {.notes = input_.notes}))
      std::erase(notes, told);
  }
  for (std::string& note : page_notes(annotations, arguments_)) notes.push_back(std::move(note));
  summary += (features_ ? features_->summary : "") + note_lines(notes) +
             summary_text(series, annotations, arguments_.details);

  if (const auto& path = arguments_.plot)
    writer_.write(*path, plot_series(data_, series, annotations, run));
  if (const auto& path = arguments_.points)
    writer_.write(*path, points_table(series, annotations, *path, run));
  if (arguments_.json) writer_.write(kStandardOutput, json_text(data_, series, input_));
  if (const auto& path = arguments_.report)
    writer_.write(
        *path, page(data_, std::move(series), input_, arguments_, features_->source.given(), run));

  stop_if_asked();
  terminal.clear_progress();
  if (summary_is_result && !arguments_.quiet) io::write_standard_output(summary);
  writer_.commit(terminal, summary_is_result ? "" : summary);
  if (arguments_.areas && !arguments_.points && !arguments_.report) {
    terminal.say("To see the area distortions, add --points or --report.\n");
  }
  if (arguments_.islands && !arguments_.points)
    terminal.say("To see each point's island, add --points.\n");
}

}  // namespace truemap::cli
