#include <fmt/core.h>

#include <algorithm>

#include "cli/session.hpp"
#include "methods/series.hpp"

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

bool wants_all(const Arguments& arguments) {
  return std::ranges::count(arguments.methods, kAllMethods) > 0;
}

std::vector<std::string> chosen_methods(const Arguments& arguments) {
  if (arguments.methods.empty()) return {std::string(kDefaultMethod)};
  if (!wants_all(arguments)) return arguments.methods;
  if (arguments.methods.size() > 1) throw OptionError("-m all stands alone: it takes every method");
  return method_names();
}

std::vector<SweepEntry> make_each(const Session& session, std::span<const MapOptions> planned,
                                  Context& context) {
  std::vector<SweepEntry> entries;
  for (const MapOptions& options : planned) {
    context.terminal.set_subject(options.method);
    SweepEntry& entry = entries.emplace_back(SweepEntry{
        options.method, options.method, {}, make_map(session.data(), options, context.run)});
    entry.diagnosis = session.diagnose(entry.name, entry.map.coordinates);
  }
  return entries;
}

/// In a ranking, what goes wrong for one map becomes a note on it, and stops no other.
template <class Work>
bool attempt(bool is_ranking, std::vector<std::string>& notes, std::string_view what,
             const Work& work) {
  if (!is_ranking) {
    work();
    return true;
  }
  const auto failure = failure_of(work);
  if (failure) notes.push_back(fmt::format("{}: {}.", what, *failure));
  return !failure;
}

}  // namespace

void run_map(const Arguments& arguments, Context& context) {
  // A bad option is refused before a large file is read.
  const std::vector<std::string> methods = chosen_methods(arguments);
  MapOptions shared = arguments.map;
  options_for_each(methods, shared);
  if (arguments.stability) validate(StabilityOptions{.runs = *arguments.stability});
  const std::vector<std::string> paths = map_paths(arguments, methods);
  const std::vector<std::string> models = model_paths(arguments, methods);

  Session session(arguments, context, paths, models);
  shared.init = session.initial_map();
  const std::vector<MapOptions> planned = options_for_each(methods, shared);
  const bool ranks = wants_all(arguments);
  if (planned.size() == 1 && !arguments.stability) session.expect_one_map(true);
  Comparison made =
      ranks ? compare(session.data(), {methods, shared, session.check_options()}, context.run)
            : Comparison{make_each(session, planned, context)};
  Series series;
  if (ranks) series.failures = made.failures;
  bool any_saved = models.empty();
  for (SweepEntry& entry : made.entries) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(methods, entry.method) - methods.begin());
    context.terminal.set_subject(entry.name);
    if (!paths.empty()) session.save_map(paths[at], entry.map.coordinates);
    if (!models.empty()) {
      any_saved |= attempt(ranks, entry.map.notes, "No model was saved",
                           [&] { session.save_model(models[at], planned[at], entry.map); });
    }
    CheckedMap& map = series.maps.emplace_back(checked_map(std::move(entry)));
    if (!arguments.stability) continue;
    attempt(ranks, map.notes, "Its stability is unknown", [&] {
      add_stability(
          map, stability(session.data(), {planned[at], *arguments.stability, arguments.check.k},
                         context.run));
    });
  }
  session.finish(std::move(series));
  if (!any_saved) throw Error("no model could be saved; the other results were written");
  if (methods.size() > 1 && paths.empty()) {
    context.terminal.say("To keep several maps, add -o '{method}.csv'.\n");
  }
}

}  // namespace truemap::cli
