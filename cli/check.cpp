#include <algorithm>

#include "cli/session.hpp"
#include "results/layout.hpp"

namespace truemap::cli {

void run_check(const Arguments& arguments, Context& context) {
  Session session(arguments, context, {});
  std::vector<CheckedMap> maps = session.take_maps();
  if (maps.size() == 1) session.expect_one_map(false);
  std::vector<std::string> stems;
  stems.reserve(arguments.maps.size());
  for (const CheckedMap& map : maps) stems.push_back(map.name);
  for (std::size_t i = 0; i < maps.size(); ++i) {
    if (std::ranges::count(stems, stems[i]) > 1) maps[i].name = printable(arguments.maps[i]);
    maps[i].diagnosis = session.diagnose(maps[i].name, maps[i].coordinates);
  }
  session.finish({std::move(maps)});
}

}  // namespace truemap::cli
