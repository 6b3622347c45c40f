#include "report/figures.hpp"

#include "io/words.hpp"
#include "truemap/plot.hpp"

namespace truemap {

void require_drawable(const Data& data, std::span<const CheckedMap> maps,
                      std::optional<std::size_t> suggested) {
  if (suggested && (*suggested >= maps.size() || !maps[*suggested].tradeoff)) {
    io::fail("the sweep has no suggested λ on its curve");
  }
  if (maps.empty()) io::fail("there must be at least one map to draw");
  for (const CheckedMap& map : maps) {
    if (map.coordinates.rows != data.size() || map.coordinates.cols == 0) {
      io::fail(R"(the map "{}" has {} rows of {} axes, but the data has {} rows)", map.name,
               map.coordinates.rows, map.coordinates.cols, data.size());
    }
    score_columns(map);
    if (map.findings && map.findings->clustering.island_of.size() != data.size()) {
      io::fail(R"(the findings of "{}" are of other data)", map.name);
    }
  }
}

std::string plot_maps(const Data& data, std::span<const CheckedMap> maps,
                      const Annotations& annotations, const RunOptions& run) {
  require_drawable(data, maps);
  return draw_maps(data, maps, annotations, run);
}

std::string plot_series(const Data& data, const Series& series, const Annotations& annotations,
                        const RunOptions& run) {
  require_drawable(data, series.maps, series.suggested);
  if (series.suggested) return draw_sweep(data, series, run);
  return series.failures ? draw_ranking(data, series, run)
                         : draw_maps(data, series.maps, annotations, run);
}

std::string plot_sweep(const Data& data, const Sweep& sweep, const RunOptions& run) {
  return plot_series(data, series_of(sweep), {}, run);
}

std::string plot_comparison(const Data& data, const Comparison& comparison, const RunOptions& run) {
  return plot_series(data, series_of(comparison), {}, run);
}

}  // namespace truemap
