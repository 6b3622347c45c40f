#include <algorithm>

#include "cli/session.hpp"
#include "cli/text.hpp"

namespace truemap::cli {

void run_check(const Arguments& arguments, Context& context) {
  Session session(arguments, context, {});
  std::vector<io::LoadedMap> maps;
  maps.reserve(arguments.maps.size());
  for (const std::string& source : arguments.maps) maps.push_back(session.load_map(source));

  std::vector<Entry> entries;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    io::LoadedMap& map = maps[i];
    const bool name_is_shared = std::ranges::count(maps, map.name, &io::LoadedMap::name) > 1;
    Entry entry{.name = printable(name_is_shared ? arguments.maps[i] : map.name),
                .map = {std::move(map.coordinates), map.summary, map.notes}};
    entries.push_back(session.checked(std::move(entry)));
  }
  session.finish(entries);
}

}  // namespace truemap::cli
