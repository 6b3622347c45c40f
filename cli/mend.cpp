#include "truemap/mend.hpp"

#include <vector>

#include "cli/session.hpp"
#include "cli/text.hpp"

namespace truemap::cli {

void run_mend(const Arguments& arguments, Context& context) {
  const MendOptions options{arguments.map.tradeoff.value_or(kDefaultRankTradeoff)};
  validate(options);
  const auto path = map_path(arguments, "mended");
  Session session(arguments, context, path ? std::vector{*path} : std::vector<std::string>());
  io::LoadedMap given = session.load_map(arguments.maps.front());
  MendResult mended = mend(session.data(), given.coordinates, options, context.run);

  std::vector<Entry> entries(2);
  entries[0].name = printable(given.name);
  entries[0].map = {std::move(given.coordinates), given.summary, given.notes};
  entries[1].name = entries[0].name + ", mended";
  entries[1].map = {std::move(mended.coordinates), mended.summary};
  entries[1].map.columns.push_back({"moved", mended.moves.shares});
  for (Entry& entry : entries) entry = session.checked(std::move(entry));
  if (path) session.save_map(*path, entries[1].map.coordinates);
  session.finish(entries, {.moves = &mended.moves});
}

}  // namespace truemap::cli
