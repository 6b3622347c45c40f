#include "results/loaded_maps.hpp"

#include "results/layout.hpp"

namespace truemap {

std::vector<CheckedMap> ready_to_check(std::vector<io::LoadedMap> loaded) {
  std::vector<CheckedMap> maps;
  maps.reserve(loaded.size());
  for (io::LoadedMap& map : loaded) {
    maps.push_back({.name = printable(map.name),
                    .coordinates = std::move(map.coordinates),
                    .summary = std::move(map.summary),
                    .notes = std::move(map.notes),
                    .axis_names = std::move(map.axis_names)});
  }
  return maps;
}

}  // namespace truemap
