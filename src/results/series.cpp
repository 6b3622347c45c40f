#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "truemap/error.hpp"
#include "truemap/inspect.hpp"
#include "truemap/results.hpp"

namespace truemap {
namespace {

using Notes = std::vector<std::string>;

Notes joined(Notes first, const Notes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Series series_of_entries(std::vector<SweepEntry> entries) {
  Series series;
  for (SweepEntry& entry : entries) series.maps.push_back(checked_map(std::move(entry)));
  return series;
}

}  // namespace

const CheckedMap* Series::source_of(const CheckedMap& map) const {
  if (!map.mended_from) return nullptr;
  const auto source = std::ranges::find(maps, *map.mended_from, &CheckedMap::name);
  if (source != maps.end()) return &*source;
  throw InputError(fmt::format(R"("{}" was mended from "{}", which is not among the maps)",
                               map.name, *map.mended_from));
}

CheckedMap checked_map(SweepEntry entry) {
  MapResult& made = entry.map;
  return {std::move(entry.name),      std::move(made.coordinates),
          std::move(entry.diagnosis), std::move(made.summary),
          std::move(made.notes),      std::move(made.columns),
          std::move(entry.method),    entry.tradeoff};
}

Series series_of(Sweep sweep) {
  Series series = series_of_entries(std::move(sweep.entries));
  series.suggested = sweep.suggested;
  return series;
}

Series series_of(Comparison comparison) {
  Series series = series_of_entries(std::move(comparison.entries));
  series.failures = std::move(comparison.failures);
  return series;
}

void add_areas(CheckedMap& map, const Data& data, const RunOptions& run) {
  map.columns.push_back(
      {"area_distortion", area_distortion(data, map.coordinates, map.diagnosis.scale, run)});
}

void add_stability(CheckedMap& map, Stability stability) {
  map.summary += (map.summary.empty() ? "" : " ") + stability.summary;
  map.stability_summary = std::move(stability.summary);
  map.columns.push_back({"stability", std::move(stability.points)});
}

void add_islands(CheckedMap& map) {
  if (!map.findings) return;
  const Clustering& found = map.findings->clustering;
  map.columns.push_back({"island", {found.island_of.begin(), found.island_of.end()}, true});
  map.columns.push_back({"cluster", {found.cluster_of.begin(), found.cluster_of.end()}, true});
}

void add_findings(CheckedMap& map, const Data& data, const Annotations& annotations,
                  FindingOptions options, const RunOptions& run) {
  options.k = map.diagnosis.k;
  map.findings = std::make_shared<const Findings>(
      findings_of(data, map.coordinates, annotations, options, run));
}

Notes notes_of(const Data& data, const Series& series) {
  std::vector<std::pair<std::string, std::vector<std::string_view>>> named;
  for (const CheckedMap& map : series.maps) {
    for (const std::string& note : joined(map.notes, map.diagnosis.notes)) {
      auto same = std::ranges::find_if(named, [&](const auto& seen) { return seen.first == note; });
      if (same == named.end()) same = named.insert(same, {note, {}});
      same->second.emplace_back(map.name);
    }
  }
  Notes notes = joined(series.notes, data.notes());
  for (const auto& [note, names] : named) {
    const bool of_all = names.size() >= series.maps.size();
    notes.push_back(of_all ? note : fmt::format("{}: {}", fmt::join(names, ", "), note));
  }
  return notes;
}

}  // namespace truemap
