#include "report/page/page.hpp"

#include <nlohmann/json.hpp>

#include "data/preparation.hpp"
#include "findings/scene.hpp"
#include "io/words.hpp"
#include "report/figures.hpp"
#include "report/page/content.hpp"
#include "report/page/viewer_template.hpp"
#include "report/page/withheld.hpp"
#include "truemap/colors.hpp"

namespace truemap::page {
namespace {

Json describe_yardstick(const CheckedMap& map, const Yardsticks& yardsticks) {
  const auto found = yardsticks.find(map.coordinates.cols);
  if (found == yardsticks.end()) return nullptr;
  return {{"name", found->second.name}, {"scores", describe_scores(found->second.diagnosis)}};
}

/// The words of the text and the given features, or else the data's own if the page lacks those.
std::vector<std::pair<Features, std::string_view>> tables_to_embed(
    const Data& data, const std::optional<Words>& words, const ReportOptions& options,
    bool has_data) {
  std::vector<std::pair<Features, std::string_view>> tables;
  if (words) tables.emplace_back(words->features(), "word");
  if (options.features) {
    tables.emplace_back(*options.features, "feature");
  } else if (!options.column_names.empty() && (!has_data || data.is_geodesic())) {
    tables.emplace_back(Features{data.values(), options.column_names}, "feature");
  }
  return tables;
}

/// Where the data's own columns are all that explains it, transformed ones must say what they are.
std::vector<std::string> names_of_values(const Data& data, const Annotations& annotations,
                                         const ReportOptions& options) {
  const DataOptions& done = data.preparation().options;
  const bool is_explained = options.features || !annotations.texts.empty();
  if (!options.column_names.empty() || is_explained || !(done.pca || done.standardize))
    return options.column_names;
  const std::size_t columns = column_count(data.values());
  std::vector<std::string> names;
  for (std::size_t column = 1; column <= columns && columns <= kMostEmbeddedValues; ++column) {
    names.push_back(done.pca ? fmt::format("component {}", column)
                             : fmt::format("column {} (standardised)", column));
  }
  return names;
}

std::vector<std::string> feature_names(const Data& data, const ReportOptions& options) {
  std::vector<std::string> names = data.preparation().options.column_names;
  names.insert(names.end(), options.column_names.begin(), options.column_names.end());
  if (options.features)
    names.insert(names.end(), options.features->names.begin(), options.features->names.end());
  return names;
}

}  // namespace

bool needs_given_columns(const Data& data, const Annotations& annotations) {
  const Preparation& done = data.preparation();
  const bool is_transformed = done.options.standardize || done.options.pca || data.is_geodesic();
  if (!is_transformed || done.options.metric == Metric::Precomputed) return false;
  // Hashed features are too many to tally.
  if (done.columns > kMostEmbeddedValues) return false;
  return annotations.texts.empty() ||
         std::ranges::any_of(done.options.column_names, [](const std::string& name) {
           return name.find_first_not_of("0123456789") != std::string::npos;
         });
}

ReportOptions options_for(const Data& data, const io::DataSet& input,
                          std::optional<Features> given) {
  if (!given && needs_given_columns(data, input.annotations))
    given = Features{input.view(), input.options.column_names};
  return {.column_names = value_names(input.options), .features = std::move(given)};
}

void validate(const Data& data, const Series& series, const Annotations& annotations,
              const ReportOptions& options) {
  require_drawable(data, series.maps, series.suggested);
  require_rows(annotations, data.size());
  const int k = series.maps[0].diagnosis.k;
  for (const CheckedMap& map : series.maps) {
    if (map.diagnosis.k != k)
      io::fail("the maps of a report must share one k, not {} and {}", k, map.diagnosis.k);
  }
  const std::size_t columns = column_count(data.values());
  if (!options.column_names.empty() && options.column_names.size() != columns) {
    io::fail("there are {} column names for the data's {} columns", options.column_names.size(),
             columns);
  }
  if (options.features) {
    require_sound(*options.features);
    const auto is_absent = [&](Index row) { return row >= row_count(options.features->values); };
    if (options.features->size() != data.size() ||
        std::ranges::any_of(options.features->rows, is_absent))
      io::fail("the features must have a row for each of the data's {}", data.size());
  }
}

std::string draw(const Data& data, const Series& series, const Yardsticks& yardsticks,
                 const Annotations& annotations, const ReportOptions& options,
                 const RunOptions& run) {
  std::vector<const Diagnosis*> diagnoses;
  diagnoses.reserve(series.maps.size());
  for (const CheckedMap& map : series.maps) diagnoses.push_back(&map.diagnosis);
  const double pressure_unit = pressure_scale(diagnoses);

  Blocks blocks("block");
  const Detail detail(data.size(), static_cast<std::size_t>(diagnoses.front()->k),
                      series.maps.size());
  Json manifest =
      describe_annotations(annotations, options.embed_data ? kPageTextBytes : 0, blocks);
  manifest.update({{"title", options.title},
                   {"size", data.size()},
                   {"metric", data.is_geodesic() ? "geodesic" : name_of(data.metric())},
                   {"k", diagnoses.front()->k},
                   {"pressureUnit", pressure_unit},
                   {"palette", describe_palette(fitted_fault_range(diagnoses), blocks)},
                   {"listed", detail.listed()},
                   {"isRounded", !detail.is_whole()},
                   {"features", Json::array()},
                   {"dataWithheld", !options.embed_data},
                   {"data", nullptr},
                   {"sweep", nullptr},
                   {"ranking", nullptr},
                   {"notes", *options.notes}});
  const std::vector<std::string> features = feature_names(data, options);
  if (!options.embed_data) manifest["notes"] = notes_naming_no_feature(*options.notes, features);
  if (series.suggested)
    manifest["sweep"] = {{"suggested", *series.suggested}, {"rule", kSuggestionRule}};
  if (series.failures) {
    manifest["ranking"] = {{"failures", Json::array()}, {"rule", kSuggestionRule}};
    for (const auto& [method, reason] : *series.failures) {
      manifest["ranking"]["failures"].push_back({{"method", method}, {"reason", reason}});
    }
  }
  for (const CheckedMap& map : series.maps) {
    manifest["maps"].push_back(describe_map(data, map, pressure_unit, detail, blocks, run));
    if (map.findings && !options.embed_data)
      forget_features(manifest["maps"].back()["findings"], features);
    manifest["maps"].back()["moves"] = describe_moves(map, series, blocks);
    manifest["maps"].back()["yardstick"] = describe_yardstick(map, yardsticks);
  }

  const std::string_view frame = viewer_template();
  Blocks data_blocks("data");
  if (options.embed_data) {
    const Json described =
        describe_data(data, names_of_values(data, annotations, options), data_blocks);
    const std::size_t added = data_blocks.html().size();
    const std::size_t rest = frame.size() + json_text(manifest).size() + blocks.html().size();
    if (added <= kSmallDataBytes || rest + added <= kPageBytesWithData) {
      manifest["data"] = described;
    } else {
      data_blocks.cut_to(0);
    }
    const std::optional<Words> words = words_of(annotations);
    const auto tables = tables_to_embed(data, words, options, !manifest["data"].is_null());
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const std::size_t used = std::min(rest + data_blocks.html().size(), kPageBytesWithData);
      const std::size_t room =
          std::max((kPageBytesWithData - used) / (tables.size() - i), kSmallDataBytes);
      manifest["features"].push_back(
          describe_features(tables[i].first, tables[i].second, room, data_blocks));
    }
  }

  const std::size_t mark = frame.find(kContentMark);
  return fmt::format("{}<script type=\"application/json\" id=\"manifest\">{}</script>\n{}{}{}",
                     frame.substr(0, mark), json_text(manifest), blocks.html(), data_blocks.html(),
                     frame.substr(mark + kContentMark.size()));
}

}  // namespace truemap::page
