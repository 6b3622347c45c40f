#include "truemap/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>

#include "report/page/content.hpp"
#include "report/page/viewer_template.hpp"
#include "truemap/colors.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace page {
namespace {

void require_rows(std::size_t rows, const Data& data, std::string_view what) {
  if (rows != data.size()) {
    throw InputError(fmt::format("{} has {} rows, but the data has {}", what, rows, data.size()));
  }
}

void validate(const Data& data, std::span<const ShownMap> maps, const Annotations& annotations,
              const ReportOptions& options) {
  if (maps.empty()) throw InputError("a report needs at least one map");
  for (const ShownMap& map : maps) {
    require_rows(map.coordinates->rows, data, fmt::format("the map \"{}\"", map.name));
    for (const PointColumn& column : map.columns) {
      require_rows(column.values.size(), data, fmt::format("the column \"{}\"", column.name));
    }
    if (!map.diagnosis) continue;
    require_rows(map.diagnosis->points.pressure.size(), data,
                 fmt::format("the diagnosis of \"{}\"", map.name));
  }
  if (!annotations.ids.empty()) require_rows(annotations.ids.size(), data, "the column of ids");
  for (const LabelColumn& column : annotations.labels) {
    require_rows(column.values.size(), data, fmt::format("the label \"{}\"", column.name));
  }
  const std::size_t columns = column_count(data.values());
  if (!options.column_names.empty() && options.column_names.size() != columns) {
    throw InputError(fmt::format("there are {} column names for the data's {} columns",
                                 options.column_names.size(), columns));
  }
}

// Gives every map a diagnosis with neighbour lists. Returns the ones that it had to make.
std::deque<Diagnosis> complete(const Data& data, std::span<ShownMap> maps, CheckOptions options,
                               const RunOptions& run) {
  options.keep_neighbors = true;
  std::deque<Diagnosis> made;
  for (ShownMap& map : maps) {
    const Diagnosis* given = map.diagnosis;
    if (!given || given->true_neighbors.empty()) {
      CheckOptions same = options;
      if (given) same.k = given->k;
      // Rows that all coincide with their neighbours can leave no radius to repeat.
      if (given && given->sigma > 0) same.sigma = given->sigma;
      if (given) same.scale = given->scale;
      map.diagnosis = &made.emplace_back(check(data, *map.coordinates, same, run));
    }
    if (map.diagnosis->k != maps.front().diagnosis->k) {
      throw InputError(fmt::format("the maps of a report must share one k, not {} and {}",
                                   maps.front().diagnosis->k, map.diagnosis->k));
    }
  }
  return made;
}

Json describe_yardstick(const Data& data, const ShownMap& first, const ReportOptions& options,
                        std::vector<std::string>& notes, const RunOptions& run) {
  const bool from_matrix = data.metric() == Metric::Precomputed || data.is_geodesic();
  const std::string_view name = from_matrix ? "Classical MDS" : "PCA";
  std::optional<Diagnosis> made;
  if (!options.yardstick) {
    CheckOptions same = options.check;
    same.k = first.diagnosis->k;
    same.keep_neighbors = false;
    const MapOptions linear{.method = from_matrix ? "classical-mds" : "pca",
                            .dimensions = static_cast<int>(first.coordinates->cols)};
    try {
      made = check(data, make_map(data, linear, run).coordinates, same, run);
    } catch (const InputError& error) {
      notes.push_back(fmt::format("{} gives no yardstick here: {}.", name, error.what()));
      return nullptr;
    }
  }
  return {{"name", name}, {"scores", describe_scores(made ? *made : *options.yardstick)}};
}

std::vector<std::string> notes_of(const Data& data, std::span<const ShownMap> maps) {
  std::vector<std::string> notes = data.notes();
  for (const ShownMap& map : maps) {
    for (const std::string& note : map.diagnosis->notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  return notes;
}

std::vector<ShownMap> shown_entries(std::span<const SweepEntry> entries) {
  std::vector<ShownMap> shown;
  for (const SweepEntry& entry : entries) {
    shown.push_back(
        {entry.name, &entry.map.coordinates, &entry.diagnosis, entry.tradeoff, entry.map.columns});
  }
  return shown;
}

/// `relation` has the manifest's "sweep" or "ranking", if the maps are of one.
std::string write_page(const Data& data, std::vector<ShownMap> maps, const Json& relation,
                       const Annotations& annotations, const ReportOptions& options,
                       const RunOptions& run) {
  validate(data, maps, annotations, options);
  const std::deque<Diagnosis> made = complete(data, maps, options.check, run);
  std::vector<const Diagnosis*> diagnoses(maps.size());
  std::ranges::transform(maps, diagnoses.begin(), &ShownMap::diagnosis);
  const double pressure_unit = pressure_scale(diagnoses);

  Blocks blocks("block");
  Json manifest = describe_annotations(annotations, blocks);
  manifest.update({{"title", options.title},
                   {"size", data.size()},
                   {"metric", data.is_geodesic() ? "geodesic" : name_of(data.metric())},
                   {"k", diagnoses.front()->k},
                   {"pressureUnit", pressure_unit},
                   {"palette", describe_palette(blocks)},
                   {"dataWithheld", !options.embed_data},
                   {"data", nullptr},
                   {"sweep", nullptr},
                   {"ranking", nullptr}});
  manifest.update(relation);
  std::vector<std::string> notes = options.notes.value_or(notes_of(data, maps));
  manifest["yardstick"] = describe_yardstick(data, maps.front(), options, notes, run);
  manifest["notes"] = notes;
  for (const ShownMap& map : maps) {
    manifest["maps"].push_back(describe_map(data, map, pressure_unit, blocks, run));
    manifest["maps"].back()["moves"] = describe_moves(map, maps, blocks);
  }

  const std::string_view frame = viewer_template();
  Blocks data_blocks("data");
  std::string_view data_html;
  if (options.embed_data) {
    const Json described = describe_data(data, options.column_names, data_blocks);
    const std::size_t added = data_blocks.html().size();
    const std::size_t rest = frame.size() + json_text(manifest).size() + blocks.html().size();
    if (added <= kSmallDataBytes || rest + added <= kPageBytesWithData) {
      manifest["data"] = described;
      data_html = data_blocks.html();
    }
  }

  const std::size_t mark = frame.find(kContentMark);
  return fmt::format("{}<script type=\"application/json\" id=\"manifest\">{}</script>\n{}{}{}",
                     frame.substr(0, mark), json_text(manifest), blocks.html(), data_html,
                     frame.substr(mark + kContentMark.size()));
}

}  // namespace
}  // namespace page

std::string make_report(const Data& data, std::span<const ReportMap> maps,
                        const Annotations& annotations, const ReportOptions& options,
                        const RunOptions& run) {
  std::vector<page::ShownMap> shown;
  for (const ReportMap& map : maps) {
    shown.push_back({map.name, &map.coordinates, map.diagnosis ? &*map.diagnosis : nullptr,
                     std::nullopt, map.columns, map.mended_from});
  }
  return page::write_page(data, std::move(shown), page::Json::object(), annotations, options, run);
}

std::string make_report(const Data& data, const Sweep& sweep, const Annotations& annotations,
                        const ReportOptions& options, const RunOptions& run) {
  if (sweep.suggested >= sweep.entries.size() || !sweep.entries[sweep.suggested].tradeoff) {
    throw InputError("the sweep's suggested map is not on its curve");
  }
  const page::Json relation{{"sweep", {{"suggested", sweep.suggested}, {"rule", kSuggestionRule}}}};
  return page::write_page(data, page::shown_entries(sweep.entries), relation, annotations, options,
                          run);
}

std::string make_report(const Data& data, const Comparison& comparison,
                        const Annotations& annotations, const ReportOptions& options,
                        const RunOptions& run) {
  page::Json failures = page::Json::array();
  for (const auto& [method, reason] : comparison.failures) {
    failures.push_back({{"method", method}, {"reason", reason}});
  }
  const page::Json relation{{"ranking", {{"failures", failures}, {"rule", kSuggestionRule}}}};
  return page::write_page(data, page::shown_entries(comparison.entries), relation, annotations,
                          options, run);
}

}  // namespace truemap
