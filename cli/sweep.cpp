#include "cli/session.hpp"

namespace truemap::cli {

void run_sweep(const Arguments& arguments, Context& context) {
  SweepOptions options{arguments.steps, arguments.also, arguments.map, arguments.check};
  parts::count_entries(options);  // A bad option is refused before a large file is read.
  const std::optional<std::string> path = map_path(arguments, options.map.method);
  std::vector<std::string> models;
  if (arguments.save) models.push_back(path_for(*arguments.save, options.map.method));

  Session session(arguments, context, path ? std::vector{*path} : std::vector<std::string>(),
                  models);
  options.map.init = session.initial_map();
  options.check = session.check_options();
  Sweep swept = sweep(session.data(), options, context.run);
  const SweepEntry& suggested = swept.entries[swept.suggested];
  if (path) session.save_map(*path, suggested.map.coordinates);
  options.map.tradeoff = suggested.tradeoff;
  if (arguments.save) session.save_model(models[0], options.map, suggested.map);
  session.finish(series_of(std::move(swept)));
}

}  // namespace truemap::cli
