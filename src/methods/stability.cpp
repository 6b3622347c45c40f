#include "truemap/stability.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "base/vectors.hpp"
#include "diagnose/calibration.hpp"
#include "methods/series.hpp"
#include "methods/table.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

bool takes_a_start(const MapOptions& options) { return find_method(options.method).offers("init"); }

/// A neighbour that m runs list is shared by m (m - 1) / 2 pairs of runs.
double mean_overlap(const std::vector<Matrix>& lists, std::size_t point) {
  std::vector<double> listed;
  for (const Matrix& list : lists) std::ranges::copy(list.row(point), std::back_inserter(listed));
  std::ranges::sort(listed);
  std::size_t shared = 0;
  for (std::size_t i = 1, before = 0; i < listed.size(); ++i) {
    before = listed[i] == listed[i - 1] ? before + 1 : 0;
    shared += before;
  }
  return static_cast<double>(2 * shared) / static_cast<double>(listed.size() * (lists.size() - 1));
}

Matrix nearest_in_map(const Matrix& map, std::size_t k, const RunOptions& run) {
  Run work(run);
  const NeighborLists found = find_nearby(*map_distances(map, map.rows, work), k, work);
  Matrix rows(map.rows, k);
  std::ranges::transform(found.entries, rows.values.begin(), &Neighbor::row);
  return rows;
}

/// `runs` says what the lists came from, as in "runs from random starts".
Stability agreement_of(const std::vector<Matrix>& lists, std::string_view runs,
                       const RunOptions& run) {
  const auto differs = [&](const Matrix& list) {
    return list.values.empty() || list.rows != lists[0].rows || list.cols != lists[0].cols;
  };
  if (lists.size() < 2 || std::ranges::any_of(lists, differs)) {
    throw InputError("stability needs the neighbour lists of two or more runs, all of one shape");
  }
  Stability found{.points = std::vector<double>(lists[0].rows),
                  .k = static_cast<int>(lists[0].cols)};
  const Chunks chunks{found.points.size(), 1024};
  Run(run).parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
      found.points[point] = mean_overlap(lists, point);
    }
  });
  found.mean = mean(found.points);
  found.summary = fmt::format(
      "Stability, estimated from {} {}: a point keeps {} of its {} map neighbours from one "
      "run to another.",
      lists.size(), runs, percent_text(found.mean), found.k);
  return found;
}

}  // namespace

void validate(const StabilityOptions& options) {
  if (options.runs < 2 || options.runs > kMostStabilityRuns) {
    throw OptionError(
        fmt::format("stability needs from 2 to {} runs, not {}", kMostStabilityRuns, options.runs));
  }
  validate(options.map);
  validate(CheckOptions{.k = options.k});
}

namespace parts {

Matrix refit_neighbors(const Data& data, const StabilityOptions& options, std::size_t position,
                       const RunOptions& run) {
  validate(options);
  const auto k = static_cast<std::size_t>(choose_k({.k = options.k}, data.size()));
  Random random(run.seed, position);
  RunOptions reseeded = run;
  reseeded.seed = random.bits();
  MapOptions restarted = options.map;
  if (takes_a_start(restarted)) {
    restarted.init.emplace(data.size(), static_cast<std::size_t>(restarted.dimensions));
    for (double& value : restarted.init->values) value = random.normal();
  }
  return nearest_in_map(make_map(data, restarted, reseeded).coordinates, k, run);
}

Stability merge_refits(const StabilityOptions& options, const std::vector<Matrix>& lists,
                       const RunOptions& run) {
  return agreement_of(lists,
                      takes_a_start(options.map)
                          ? "runs from random starts"
                          : "runs with other seeds, as the method takes no start",
                      run);
}

}  // namespace parts

Stability stability(const Data& data, const StabilityOptions& options, const RunOptions& run) {
  validate(options);
  std::vector<Matrix> lists(static_cast<std::size_t>(options.runs));
  for (std::size_t position = 0; position < lists.size(); ++position) {
    lists[position] = parts::refit_neighbors(
        data, options, position, within_series(run, "Refitting", position, lists.size()));
  }
  return parts::merge_refits(options, lists, run);
}

Stability stability_of(const std::vector<Matrix>& maps, std::optional<int> k,
                       const RunOptions& run) {
  validate(CheckOptions{.k = k});
  std::vector<Matrix> lists;
  lists.reserve(maps.size());
  for (const Matrix& map : maps) {
    if (map.rows < 3) throw InputError("stability needs maps of at least 3 rows");
    lists.push_back(
        nearest_in_map(map, static_cast<std::size_t>(choose_k({.k = k}, map.rows)), run));
  }
  return agreement_of(lists, "runs", run);
}

}  // namespace truemap
