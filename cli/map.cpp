#include <fmt/core.h>

#include <algorithm>

#include "cli/session.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

// One for each method, or none at all.
std::vector<std::string> map_paths(const Arguments& arguments,
                                   const std::vector<std::string>& methods) {
  if (methods.size() > 1) {
    if (!arguments.output) return {};
    if (arguments.output->find(kMethodField) == std::string::npos) {
      throw OptionError("with several methods, -o needs {method} in its name, as in {method}.csv");
    }
  }
  std::vector<std::string> paths;
  for (const std::string& method : methods) {
    if (const auto path = map_path(arguments, method)) paths.push_back(*path);
  }
  return paths;
}

std::vector<std::string> model_paths(const Arguments& arguments,
                                     const std::vector<std::string>& methods) {
  if (!arguments.save) return {};
  if (methods.size() > 1 && arguments.save->find(kMethodField) == std::string::npos) {
    throw OptionError(
        "with several methods, --save needs {method} in its name, as in {method}.truemap");
  }
  std::vector<std::string> paths;
  paths.reserve(methods.size());
  for (const std::string& method : methods) paths.push_back(path_for(*arguments.save, method));
  return paths;
}

std::vector<std::string> chosen_methods(const Arguments& arguments) {
  if (arguments.methods.empty()) return {std::string(kDefaultMethod)};
  for (const std::string& method : arguments.methods) {
    if (std::ranges::count(arguments.methods, method) > 1) {
      throw OptionError(fmt::format("the method {} is given twice", method));
    }
  }
  return arguments.methods;
}

}  // namespace

void run_map(const Arguments& arguments, Context& context) {
  const std::vector<std::string> methods = chosen_methods(arguments);
  MapOptions shared = arguments.map;
  options_for_each(methods, shared);  // A bad option is refused before a large file is read.
  const std::vector<std::string> paths = map_paths(arguments, methods);
  const std::vector<std::string> models = model_paths(arguments, methods);

  Session session(arguments, context, paths, models);
  shared.init = session.initial_map();
  std::vector<Entry> entries;
  for (const MapOptions& options : options_for_each(methods, shared)) {
    context.terminal.set_subject(options.method);
    Entry entry{.name = options.method, .method = options.method};
    entry.map = make_map(session.data(), options, context.run);
    entry.diagnosis =
        check(session.data(), entry.map.coordinates, session.check_options(), context.run);
    if (!models.empty()) session.save_model(models[entries.size()], options, entry.map);
    entries.push_back(std::move(entry));
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    session.save_map(paths[i], entries[i].map.coordinates);
  }
  session.finish(entries);
  if (methods.size() > 1 && paths.empty()) {
    context.terminal.say("To keep several maps, add -o '{method}.csv'.\n");
  }
}

}  // namespace truemap::cli
