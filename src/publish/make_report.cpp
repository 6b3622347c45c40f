#include <fmt/core.h>

#include <set>

#include "report/page/page.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

void list_neighbors(const Data& data, CheckedMap& map, CheckOptions options,
                    const RunOptions& run) {
  Diagnosis& found = map.diagnosis;
  if (!found.true_neighbors.empty() || map.coordinates.rows != data.size()) return;
  options.keep_neighbors = true;
  if (found.k > 0) {
    options.k = found.k;
    options.scale = found.scale;
    // Rows that all coincide with their neighbours can leave no radius to repeat.
    if (found.sigma > 0) options.sigma = found.sigma;
  }
  Diagnosis again = check(data, map.coordinates, options, run);
  if (found.estimated && again.estimated) {
    // Its intervals allow for the error of σ and the scale, which the repeat took as given.
    found.true_neighbors = std::move(again.true_neighbors);
    found.map_neighbors = std::move(again.map_neighbors);
    return;
  }
  if (found.k > 0) again.notes = found.notes;
  found = std::move(again);
}

page::Yardsticks yardsticks_for(const Data& data, const Series& series, ReportOptions& options,
                                const RunOptions& run) {
  const bool from_matrix = data.metric() == Metric::Precomputed || data.is_geodesic();
  const CheckedMap& first = series.maps[0];
  CheckOptions same = options.check;
  same.k = first.diagnosis.k;
  same.keep_neighbors = false;
  std::set<std::size_t> all_axes;
  for (const CheckedMap& map : series.maps) all_axes.insert(map.coordinates.cols);

  page::Yardsticks yardsticks;
  for (const std::size_t axes : all_axes) {
    const std::string name = (all_axes.size() > 1 ? fmt::format("{}-D ", axes) : "") +
                             (from_matrix ? "Classical MDS" : "PCA");
    const MapOptions linear{.method = from_matrix ? "classical-mds" : "pca",
                            .dimensions = static_cast<int>(axes)};
    try {
      yardsticks[axes] = {name,
                          {},
                          options.yardstick && axes == first.coordinates.cols
                              ? *options.yardstick
                              : check(data, make_map(data, linear, run).coordinates, same, run)};
    } catch (const InputError& error) {
      options.notes->push_back(fmt::format("{} gives no yardstick here: {}.", name, error.what()));
    }
  }
  return yardsticks;
}

}  // namespace

std::string make_report(const Data& data, Series series, const Annotations& annotations,
                        const ReportOptions& options, const RunOptions& run) {
  for (CheckedMap& map : series.maps) list_neighbors(data, map, options.check, run);
  page::validate(data, series, annotations, options);
  FindingOptions finding{.groupings = kPageGroupings};
  if (!options.column_names.empty() && annotations.texts.empty())
    finding.features = {data.values(), options.column_names};
  if (options.features && !options.features->names.empty() && annotations.texts.empty())
    finding.features = options.features;
  for (CheckedMap& map : series.maps) {
    if (options.findings && !map.findings) add_findings(map, data, annotations, finding, run);
  }
  ReportOptions noted = options;
  if (!noted.notes) noted.notes = notes_of(data, series);
  const page::Yardsticks yardsticks = yardsticks_for(data, series, noted, run);
  return page::draw(data, series, yardsticks, annotations, noted, run);
}

std::string make_report(const Data& data, std::span<const ReportMap> maps,
                        const Annotations& annotations, const ReportOptions& options,
                        const RunOptions& run) {
  Series series;
  for (const ReportMap& map : maps) {
    series.maps.push_back({.name = map.name,
                           .coordinates = map.coordinates,
                           .diagnosis = map.diagnosis.value_or(Diagnosis()),
                           .columns = map.columns,
                           .mended_from = map.mended_from});
  }
  return make_report(data, std::move(series), annotations, options, run);
}

std::string make_report(const Data& data, const Sweep& sweep, const Annotations& annotations,
                        const ReportOptions& options, const RunOptions& run) {
  return make_report(data, series_of(sweep), annotations, options, run);
}

std::string make_report(const Data& data, const Comparison& comparison,
                        const Annotations& annotations, const ReportOptions& options,
                        const RunOptions& run) {
  return make_report(data, series_of(comparison), annotations, options, run);
}

}  // namespace truemap
