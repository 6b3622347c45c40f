#include "cli/writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output_names.hpp"
#include "cli/page.hpp"
#include "cli/signals.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

std::vector<std::string> with_given(std::vector<std::string> paths,
                                    std::initializer_list<std::optional<std::string>> others) {
  for (const auto& path : others) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

// All outputs but the maps and the models.
std::vector<std::string> result_paths(const Arguments& arguments) {
  const auto json = arguments.json ? std::optional<std::string>(kStandardOutput) : std::nullopt;
  return with_given({}, {arguments.report, arguments.plot, arguments.points, json});
}

}  // namespace

bool standard_output_is_free(const Arguments& arguments) {
  return std::ranges::count(result_paths(arguments), kStandardOutput) == 0 &&
         arguments.save != kStandardOutput;
}

std::string path_for(std::string path, const std::string& method) {
  for (auto at = path.find(kMethodField); at != std::string::npos;
       at = path.find(kMethodField, at + method.size())) {
    path.replace(at, kMethodField.size(), method);
  }
  return path;
}

std::optional<std::string> map_path(const Arguments& arguments, const std::string& method) {
  if (arguments.output) return path_for(*arguments.output, method);
  if (standard_output_is_free(arguments)) return kStandardOutput;
  return std::nullopt;
}

Writer::Writer(const Arguments& arguments, const std::vector<std::string>& map_paths,
               const std::vector<std::string>& model_paths)
    : outputs_(with_given(arguments.maps, {arguments.data, arguments.model, arguments.init,
                                           arguments.neighbor_graph, arguments.input.metadata,
                                           arguments.features, arguments.rows})) {
  if (arguments.report) require_report();
  if (arguments.plot) require_plot_name(*arguments.plot);
  if (arguments.points) require_points_name(*arguments.points);
  for (const std::string& path : map_paths) require_map_name(path);
  for (const std::string& path : model_paths) require_model_name(path);
  std::vector<std::string> paths = result_paths(arguments);
  paths.insert(paths.begin(), map_paths.begin(), map_paths.end());
  paths.insert(paths.end(), model_paths.begin(), model_paths.end());
  if (std::ranges::count(paths, kStandardOutput) > 1) {
    throw OptionError("only one result can go to standard output; give the others a file");
  }
  for (const std::string& path : paths) outputs_.add(path);
}

void Writer::write(const std::string& path, std::string content) {
  stop_if_asked();
  outputs_.write(path, std::move(content));
  if (path != kStandardOutput) written_ += (written_.empty() ? "" : ", ") + printable(path);
}

void Writer::commit(Terminal& terminal, std::string_view summary) {
  stop_if_asked();
  terminal.clear_progress();
  outputs_.commit();
  terminal.say(summary);
  if (!written_.empty()) terminal.say(fmt::format("Wrote {}.\n", written_));
}

}  // namespace truemap::cli
