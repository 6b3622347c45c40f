#include "report/page/content.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "io/cells.hpp"
#include "io/write.hpp"
#include "truemap/colors.hpp"
#include "truemap/inspect.hpp"
#include "truemap/mend.hpp"
#include "truemap/verdict.hpp"

namespace truemap::page {
namespace {

constexpr std::size_t kWorstCount = 50;
constexpr std::size_t kShepardBins = 64;
constexpr int kPaletteSteps = 64;

Json describe_column(const Column& column, const std::string& block, double factor = 1) {
  return {{"name", column.name},     {"unit", column.unit}, {"meaning", column.meaning},
          {"groups", column.groups}, {"values", block},     {"factor", factor}};
}

Json describe_shepard(const DistancePairs& pairs, Blocks& blocks) {
  const auto extent = [](const std::vector<double>& distances) {
    const double longest = distances.empty() ? 0 : std::ranges::max(distances);
    return longest > 0 ? longest : 1;
  };
  const auto bin = [](double share) {
    return std::min(kShepardBins - 1, static_cast<std::size_t>(share * kShepardBins));
  };
  const double data_extent = extent(pairs.in_data);
  const double map_extent = extent(pairs.in_map);
  std::vector<std::uint32_t> counts(kShepardBins * kShepardBins);
  for (std::size_t pair = 0; pair < pairs.in_data.size(); ++pair) {
    ++counts[bin(pairs.in_map[pair] / map_extent) * kShepardBins +
             bin(pairs.in_data[pair] / data_extent)];
  }
  return {{"bins", kShepardBins},    {"counts", blocks.add(counts)},  {"dataExtent", data_extent},
          {"mapExtent", map_extent}, {"pairs", pairs.in_data.size()}, {"sampled", pairs.sampled}};
}

Json describe_curve(const QualityCurve& curve) {
  return {{"k", curve.k},
          {"trustworthiness", curve.trustworthiness},
          {"continuity", curve.continuity},
          {"sampledPoints", curve.sampled_points}};
}

template <class T>
Json describe_values(const MatrixView<T>& view, Metric metric, Blocks& blocks) {
  const bool square = metric == Metric::Precomputed;
  if (view.values.size() / (square ? 2 : 1) > kMostEmbeddedValues) return nullptr;
  if (!square) return {{"layout", "dense"}, {"values", blocks.add(view.values)}};
  std::vector<T> below_diagonal;
  for (std::size_t row = 1; row < view.rows; ++row) {
    const auto before = view.row(row).first(row);
    below_diagonal.insert(below_diagonal.end(), before.begin(), before.end());
  }
  return {{"layout", "triangle"}, {"values", blocks.add(below_diagonal)}};
}

Json describe_values(const SparseView& view, Metric /*metric*/, Blocks& blocks) {
  if (view.values.size() > kMostEmbeddedValues) return nullptr;
  const auto add_indices = [&](auto indices) {
    return blocks.add(std::vector<std::uint32_t>(indices.begin(), indices.end()));
  };
  return {{"layout", "sparse"},
          {"values", blocks.add(view.values)},
          {"rowStarts", add_indices(view.row_starts)},
          {"columnOf", add_indices(view.columns)}};
}

/// The page could not find these from the rows, so it gets them as a matrix.
Json describe_geodesics(const Data& data, Blocks& blocks) {
  if (data.size() * data.size() / 2 > kMostEmbeddedValues) return nullptr;
  std::vector<double> below_diagonal;
  for (std::size_t row = 1; row < data.size(); ++row) {
    for (std::size_t other = 0; other < row; ++other) {
      below_diagonal.push_back(data.distance(row, other));
    }
  }
  return {{"layout", "triangle"},
          {"values", blocks.add(below_diagonal)},
          {"columns", data.size()},
          {"columnNames", blocks.add_text("[]")}};
}

}  // namespace

std::string json_text(const Json& value) {
  std::string text;
  for (const char letter : value.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

Json describe_scores(const Diagnosis& found) {
  Json scores = Json::array();
  for (const Score& score : scores_of(found)) {
    scores.push_back({{"name", score.name},
                      {"title", score.title},
                      {"meaning", score.meaning},
                      {"value", score.value},
                      {"text", score.text},
                      {"estimated", score.estimated},
                      {"interval", score.interval}});
  }
  return scores;
}

Json describe_map(const Data& data, const CheckedMap& map, double pressure_unit,
                  const Detail& detail, Blocks& blocks, const RunOptions& run) {
  const Diagnosis& found = map.diagnosis;
  const Verdict verdict = map_verdict(map);
  Json points = Json::array();
  for (const Column& column : score_columns(map)) {
    const double factor = column.name.ends_with("pressure") ? pressure_unit : 1;
    points.push_back(
        describe_column(column, blocks.add(detail.scores(column.values, factor)), factor));
  }
  Json columns = Json::array();
  for (const Column& column : other_columns(map)) {
    columns.push_back(describe_column(column, blocks.add(column.values)));
  }
  Json described{
      {"name", map.name},
      {"tradeoff", map.tradeoff ? Json(*map.tradeoff) : Json()},
      {"axes", io::coordinate_names(map.coordinates.cols)},
      {"axisNames", map.axis_names.size() == map.coordinates.cols ? Json(map.axis_names) : Json()},
      {"stabilitySummary", map.stability_summary},
      {"coordinates", blocks.add(detail.coordinates(map.coordinates))},
      {"scores", describe_scores(found)},
      {"estimated", found.estimated},
      {"sigma", found.sigma},
      {"verdict",
       {{"headline", verdict.headline},
        {"advice", verdict.advice},
        {"falseNeighbors", verdict.false_neighbors},
        {"tears", verdict.tears},
        {"distances", verdict.distances}}},
      {"findings", map.findings ? describe_findings(*map.findings, blocks) : Json()},
      {"points", points},
      {"columns", columns},
      {"worst", worst_points(found.points, kWorstCount)},
      {"curve", describe_curve(quality_curve(data, map.coordinates, run))},
      {"shepard", describe_shepard(distance_pairs(data, map.coordinates, run), blocks)}};
  described.update(detail.describe_neighbors(found, blocks));
  return described;
}

Json describe_moves(const CheckedMap& map, const Series& series, Blocks& blocks) {
  const CheckedMap* source = series.source_of(map);
  if (source == nullptr) return nullptr;
  return {{"from", source - series.maps.data()},
          {"far", blocks.add(moves_between(source->coordinates, map.coordinates).far_rows)},
          {"farShare", kFarMove}};
}

Json describe_palette(double fault_range, Blocks& blocks) {
  const auto packed = [](Color color) {
    return static_cast<std::uint32_t>(color.red << 16 | color.green << 8 | color.blue);
  };
  const auto level = [](int step) { return static_cast<double>(step) / kPaletteSteps; };
  std::vector<std::uint32_t> two_way;
  std::vector<std::uint32_t> gray;
  for (int step = 0; step <= kPaletteSteps; ++step) {
    gray.push_back(packed(gray_color(level(step))));
    for (int tear = 0; tear <= kPaletteSteps; ++tear) {
      two_way.push_back(packed(two_way_color(level(step), level(tear))));
    }
  }
  return {{"steps", kPaletteSteps},
          {"twoWay", blocks.add(two_way)},
          {"gray", blocks.add(gray)},
          {"faultRange", fault_range},
          {"usualFaultRange", kDefaultFaultRange},
          {"clearFaultScore", kClearFaultScore}};
}

Json describe_annotations(const Annotations& annotations, std::size_t most_text_bytes,
                          Blocks& blocks) {
  Json labels = Json::array();
  bool lacks_text = false;
  for (const LabelColumn& column : annotations.labels) {
    std::unordered_map<std::string_view, std::uint32_t> code_of;
    Json levels = Json::array();
    std::vector<std::uint32_t> codes;
    codes.reserve(column.values.size());
    for (const std::string& value : column.values) {
      const auto [entry, is_new] =
          code_of.try_emplace(value, static_cast<std::uint32_t>(levels.size()));
      if (is_new) levels.push_back(value);
      codes.push_back(entry->second);
    }
    // Only numbers could be taken for anything else.
    const bool is_category =
        std::ranges::count(annotations.categories, column.name) > 0 &&
        std::ranges::any_of(code_of, [](const auto& level) { return io::is_number(level.first); });
    const bool is_text = std::ranges::count(annotations.texts, column.name) > 0;
    const std::size_t before = blocks.html().size();
    const Json described{{"name", column.name},
                         {"levels", blocks.add_text(json_text(levels))},
                         {"codes", blocks.add(codes)},
                         {"isCategory", is_category},
                         {"isText", is_text}};
    if (is_text && blocks.html().size() - before >= most_text_bytes) {
      blocks.cut_to(before);
      lacks_text = true;
    } else {
      labels.push_back(described);
    }
  }
  return {{"ids", blocks.add_text(json_text(annotations.ids))},
          {"labels", labels},
          {"lacksText", lacks_text}};
}

Json describe_data(const Data& data, std::span<const std::string> column_names, Blocks& blocks) {
  if (data.is_geodesic()) return describe_geodesics(data, blocks);
  const DataView values = data.values();
  Json described = std::visit(
      [&](const auto& view) { return describe_values(view, data.metric(), blocks); }, values);
  if (described.is_null()) return described;
  described["columns"] = column_count(values);
  described["columnNames"] =
      blocks.add_text(json_text(std::vector(column_names.begin(), column_names.end())));
  return described;
}

}  // namespace truemap::page
