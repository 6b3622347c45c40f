#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/json.hpp"
#include "cli/output_names.hpp"
#include "cli/page.hpp"
#include "cli/signals.hpp"
#include "cli/summary.hpp"
#include "cli/text.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

constexpr const char* kStandardOutput = "-";

std::vector<std::string> with_given(std::vector<std::string> paths,
                                    std::initializer_list<std::optional<std::string>> others) {
  for (const auto& path : others) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

// All outputs but the maps.
std::vector<std::string> result_paths(const Arguments& arguments) {
  const auto json = arguments.json ? std::optional<std::string>(kStandardOutput) : std::nullopt;
  return with_given({}, {arguments.report, arguments.plot, arguments.points, json});
}

bool standard_output_is_free(const Arguments& arguments) {
  return std::ranges::count(result_paths(arguments), kStandardOutput) == 0;
}

}  // namespace

std::optional<std::string> map_path(const Arguments& arguments, const std::string& method) {
  if (!arguments.output) {
    if (standard_output_is_free(arguments)) return kStandardOutput;
    return std::nullopt;
  }
  std::string path = *arguments.output;
  for (auto at = path.find(kMethodField); at != std::string::npos;
       at = path.find(kMethodField, at + method.size())) {
    path.replace(at, kMethodField.size(), method);
  }
  return path;
}

Session::Session(const Arguments& arguments, Context& context,
                 const std::vector<std::string>& map_paths)
    : arguments_(arguments),
      context_(context),
      check_(arguments.check),
      outputs_(
          with_given(arguments.maps, {arguments.data, arguments.init, arguments.input.metadata})),
      input_(claim_outputs_and_read(map_paths)),
      data_(input_.view(), input_.options, context.run) {
  check_.keep_neighbors = arguments.report.has_value();
  // Someone who is watching can then stop a long run on a misread file.
  if (context.terminal.is_live()) context.terminal.say(input_summary(input_, data_));
}

io::DataSet Session::claim_outputs_and_read(const std::vector<std::string>& map_paths) {
  validate(check_);
  if (arguments_.report) require_report();
  if (arguments_.plot) require_plot_name(*arguments_.plot);
  if (arguments_.points) require_points_name(*arguments_.points);
  for (const std::string& path : map_paths) require_map_name(path);
  std::vector<std::string> paths = result_paths(arguments_);
  paths.insert(paths.begin(), map_paths.begin(), map_paths.end());
  if (std::ranges::count(paths, kStandardOutput) > 1) {
    throw OptionError("only one result can go to standard output; give the others a file");
  }
  for (const std::string& path : paths) outputs_.add(path);
  return io::load_data(arguments_.data, arguments_.input, context_.run, context_.readers);
}

io::LoadedMap Session::load_map(const std::string& source) const {
  return io::load_map(source, input_, arguments_.input, context_.run, context_.readers);
}

std::optional<Matrix> Session::initial_map() {
  if (!arguments_.init) return std::nullopt;
  io::LoadedMap loaded = load_map(*arguments_.init);
  init_notes_ = std::move(loaded.notes);
  return std::move(loaded.coordinates);
}

void Session::write(const std::string& path, std::string content) {
  stop_if_asked();
  outputs_.write(path, std::move(content));
  if (path != kStandardOutput) written_ += (written_.empty() ? "" : ", ") + printable(path);
}

void Session::save_map(const std::string& path, const Matrix& coordinates) {
  write(path, io::map_file(path, coordinates.view(), input_.annotations));
}

void Session::finish(std::span<const Entry> entries, const Sweep* sweep) {
  Terminal& terminal = context_.terminal;
  terminal.set_subject("");
  const Results results{input_, data_, entries, sweep, init_notes_};
  if (arguments_.report) write(*arguments_.report, page(results, arguments_, context_.run));
  if (arguments_.plot) write(*arguments_.plot, figure(results, context_.run));
  if (arguments_.points) write(*arguments_.points, points_table(results, *arguments_.points));
  if (arguments_.json) write(kStandardOutput, json_text(results));

  // The summary is the result of `check`, so it goes where results go.
  const bool summary_is_result =
      arguments_.command == run_check && standard_output_is_free(arguments_);
  const bool input_is_told = terminal.is_live() && !(summary_is_result && output_is_redirected());
  const std::string summary =
      (input_is_told ? "" : input_summary(input_, data_)) + result_summary(results);

  stop_if_asked();
  terminal.clear_progress();
  if (summary_is_result && !arguments_.quiet) io::write_standard_output(summary);
  outputs_.commit();
  if (!summary_is_result) terminal.say(summary);
  if (!written_.empty()) terminal.say(fmt::format("Wrote {}.\n", written_));
}

}  // namespace truemap::cli
