#include "truemap/mend.hpp"

#include <vector>

#include "cli/session.hpp"

namespace truemap::cli {

void run_mend(const Arguments& arguments, Context& context) {
  const MendOptions options{arguments.map.tradeoff.value_or(kDefaultRankTradeoff), arguments.check};
  validate(options);
  const auto path = map_path(arguments, "mended");
  Session session(arguments, context, path ? std::vector{*path} : std::vector<std::string>());
  Series series{session.take_maps()};
  const std::string name = series.maps[0].name;
  MendResult mended = mend(session.data(), series.maps[0].coordinates, options, context.run);
  if (path) session.save_map(*path, mended.coordinates);
  series.maps.push_back({.name = name + ", mended",
                         .coordinates = std::move(mended.coordinates),
                         .summary = mended.summary,
                         .columns = {{"moved", mended.moves.shares}},
                         .mended_from = name});
  for (CheckedMap& map : series.maps) map.diagnosis = session.diagnose(map.name, map.coordinates);
  session.finish(std::move(series));
}

}  // namespace truemap::cli
