#include "model/state.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/random.hpp"
#include "io/words.hpp"
#include "methods/table.hpp"
#include "options/option.hpp"
#include "space/metric.hpp"
#include "space/used_columns.hpp"
#include "spectral/kernel_pca.hpp"

namespace truemap {
namespace {

using Names = std::vector<std::string>;

Matrix matrix_in(const Archive& archive, std::string_view name, std::size_t rows,
                 std::size_t cols) {
  const std::vector<double>& values = archive.finite(name, rows * cols);
  Matrix matrix(rows, cols);
  matrix.values = values;
  return matrix;
}

Names none_or(const Archive& archive, std::string_view name, std::size_t count) {
  return archive.get<std::string>(name).empty() ? Names() : archive.get<std::string>(name, count);
}

void store_options(const DataOptions& data, const MapOptions& options, std::uint64_t seed,
                   Archive& archive) {
  OptionTexts texts = texts_of(options);
  texts.merge(texts_of(data));
  texts["seed"] = std::to_string(seed);
  Names pairs;
  for (const auto& [name, text] : texts) pairs.insert(pairs.end(), {name, text});
  archive.put("options", std::move(pairs));
  archive.put_one("method", options.method);
}

void store_origin(const Origin& origin, Archive& archive) {
  archive.put("ids", origin.annotations.ids);
  archive.put_one("ids.name", origin.id_column);
  archive.put_one<std::int32_t>("columns.chosen", origin.columns_were_chosen ? 1 : 0);
  Names names;
  for (const LabelColumn& label : origin.annotations.labels) {
    archive.put(fmt::format("labels.{}", names.size()), label.values);
    names.push_back(label.name);
  }
  archive.put("labels", std::move(names));
}

Origin read_origin(const Archive& archive, std::size_t rows) {
  // With bare inner braces, GCC 12 frees the ids twice if a later member throws.
  Origin origin{Annotations{none_or(archive, "ids", rows)}, archive.one<std::string>("ids.name"),
                archive.one<std::int32_t>("columns.chosen") != 0};
  std::vector<LabelColumn>& labels = origin.annotations.labels;
  for (const std::string& name : archive.get<std::string>("labels")) {
    labels.push_back(
        {name, archive.get<std::string>(fmt::format("labels.{}", labels.size()), rows)});
  }
  return origin;
}

void store_map(const MapResult& map, Archive& archive) {
  archive.put("map", map.coordinates.values);
  archive.put_one("map.dimensions", static_cast<std::int32_t>(map.coordinates.cols));
  archive.put_one("map.summary", map.summary);
  Names names;
  std::vector<std::int32_t> groups;
  for (const PointColumn& column : map.columns) {
    archive.put(fmt::format("map.columns.{}", names.size()), column.values);
    names.push_back(column.name);
    groups.push_back(column.groups ? 1 : 0);
  }
  archive.put("map.columns", std::move(names));
  archive.put("map.columns.groups", std::move(groups));
}

MapResult read_map(const Archive& archive, std::size_t rows) {
  MapResult map{.coordinates = matrix_in(archive, "map", rows, archive.count("map.dimensions")),
                .summary = archive.one<std::string>("map.summary")};
  const Names& names = archive.get<std::string>("map.columns");
  const auto& groups = archive.get<std::int32_t>("map.columns.groups", names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    map.columns.push_back(
        {names[i], archive.get<double>(fmt::format("map.columns.{}", i), rows), groups[i] != 0});
  }
  return map;
}

ModelInfo read_info(const Archive& archive) {
  ModelInfo info{.method = archive.one<std::string>("method"), .columns = archive.count("columns")};
  const Names& pairs = archive.get<std::string>("options");
  for (std::size_t i = 1; i < pairs.size(); i += 2) info.options[pairs[i - 1]] = pairs[i];
  try {
    info.metric = parse_metric(info.options["metric"]);
  } catch (const OptionError&) {
    io::fail("the model has the metric {}, which needs a newer truemap",
             io::shown(info.options["metric"]));
  }
  const std::size_t rows = archive.count("rows");
  if (rows < 3) refuse_section("rows");
  if (info.metric == Metric::Precomputed && info.columns != rows) refuse_section("columns");
  info.map = read_map(archive, rows);
  info.column_names = none_or(archive, "columns.names", info.columns);
  info.origin = read_origin(archive, rows);
  return info;
}

/// Empty, for all columns, where there is no such section.
std::vector<std::int32_t> used_in(const Archive& archive, std::string_view name,
                                  std::size_t columns) {
  const auto* used = archive.find<std::int32_t>(name);
  if (used == nullptr) return {};
  if (used->empty() || used->front() < 0 || std::cmp_greater_equal(used->back(), columns) ||
      std::ranges::adjacent_find(*used, std::greater_equal()) != used->end()) {
    refuse_section(name);
  }
  return *used;
}

bool has_rounded_column(const ColumnStatistics& columns) {
  for (std::size_t slot = 0; slot < columns.most.size(); ++slot) {
    if (columns.deviation[slot] == 0 && columns.least[slot] < columns.most[slot]) return true;
  }
  return false;
}

void store_preparation(const Preparation& done, Archive& archive) {
  if (!done.given.used.empty()) archive.put("columns.used", done.given.used);
  archive.put("columns.means", done.given.mean);
  archive.put_one<std::int32_t>("columns.sparse", done.is_sparse ? 1 : 0);
  if (done.options.standardize) archive.put("columns.deviations", done.given.deviation);
  if (done.options.standardize && has_rounded_column(done.given)) {
    archive.put("columns.least", done.given.least);
    archive.put("columns.most", done.given.most);
  }
  if (!done.reduction) return;
  if (!done.reduction->used.empty()) archive.put("pca.used", done.reduction->used);
  archive.put("pca.means", done.reduction->mean);
  archive.put_one("pca.unit", done.reduction->unit);
  archive.put("pca.axes", done.reduction->axes.values);
  archive.put("pca.residuals", done.residuals);
}

Preparation read_preparation(const Archive& archive, const ModelInfo& info) {
  Preparation done{{.metric = info.metric}};
  if (info.metric == Metric::Precomputed) return done;
  const DataView features = stored_features(archive);
  const std::size_t kept = column_count(features);
  const auto slots = [&](ColumnList used) { return used.empty() ? info.columns : used.size(); };
  ColumnStatistics& given = done.given;
  done.columns = info.columns;
  given.used = used_in(archive, "columns.used", info.columns);
  given.mean = archive.finite("columns.means", slots(given.used));
  done.is_sparse = archive.one<std::int32_t>("columns.sparse") != 0;
  done.options.standardize = archive.find<double>("columns.deviations") != nullptr;
  if (done.options.standardize) {
    given.deviation = archive.finite("columns.deviations", slots(given.used));
  }
  if (archive.find<double>("columns.most") != nullptr) {
    given.least = archive.finite("columns.least", slots(given.used));
    given.most = archive.finite("columns.most", slots(given.used));
  }
  if (archive.find<double>("pca.axes") != nullptr) {
    done.options.pca = static_cast<int>(kept);
    const std::vector<std::int32_t> used = used_in(archive, "pca.used", info.columns);
    done.reduction = {archive.finite("pca.means", slots(used)), archive.positive("pca.unit"),
                      matrix_in(archive, "pca.axes", slots(used), kept), used};
  }
  if (!done.is_sparse && !given.used.empty()) refuse_section("columns.used");
  const bool stays_sparse =
      done.is_sparse && !done.reduction &&
      (!done.options.standardize || ignores_shifts(info.metric) || !given.used.empty());
  if (stays_sparse != is_sparse(features) || (!done.reduction && kept != info.columns)) {
    refuse_section("features");
  }
  return done;
}

/// Gives the name of the way to place, which a later release then follows whatever its own choice.
std::string store_placing(const Space& space, const MapOptions& options, const MapResult& map,
                          Archive& archive, Run& run) {
  const Method& method = find_method(options.method);
  if (method.placing == Placing::Multiscale) {
    archive.put_one("multiscale.far_factor", std::max(space.far_points().factor, 1.0));
    return "multiscale";
  }
  // A model keeps no paths, but among the nearest rows they are nearly straight.
  if (space.is_geodesic() && map.axes.values.empty()) return "interpolation";
  if (method.placing == Placing::Stress) {
    store_forces(space, {options.weight.value_or(*method.weight), method.terms}, options, archive,
                 run);
    return "stress";
  }
  if (method.placing == Placing::Interpolation) return "interpolation";
  if (method.placing == Placing::Kernel) {
    store_gower(space, map.coordinates, kernel_bandwidth(space.distances(), options, run), archive);
    return "kernel";
  }
  if (!map.axes.values.empty()) {
    const ColumnList used = space.columns().used;
    archive.put("projection.axes", map.axes.rows == used.size()
                                       ? map.axes.values
                                       : rows_of_slots(map.axes, used).values);
    return "projection";
  }
  const bool is_scaling = method.placing == Placing::Gower || space.metric() == Metric::Precomputed;
  if (!is_scaling || space.distances().has_missing()) return "interpolation";
  store_gower(space, map.coordinates, {}, archive);
  return "gower";
}

}  // namespace

Archive archive_fit(Data data, const MapOptions& options, const MapResult& map,
                    const Origin& origin, Run& run) {
  const Preparation& done = data.preparation();
  const bool is_matrix = data.metric() == Metric::Precomputed;
  const std::size_t columns = is_matrix ? data.size() : done.columns;
  const Names& names = done.options.column_names;
  Archive archive;
  archive.put_one("rows", static_cast<std::int32_t>(data.size()));
  archive.put_one("columns", static_cast<std::int32_t>(columns));
  archive.put("columns.names", names.size() == columns ? names : Names());
  store_map(map, archive);
  store_options(done.options, options, run.seed(), archive);
  store_origin(origin, archive);
  archive.put_one("placing", store_placing(data.space(), options, map, archive, run));
  if (is_matrix) {
    store_short_distances(data.space().straight(), archive, run);
    return archive;
  }
  store_preparation(done, archive);
  const Values features = Data(std::move(data)).space().held_values();
  store_features(features.view, archive);
  return archive;
}

ModelState::ModelState(Archive archive)
    : archive_(std::move(archive)),
      info_(read_info(archive_)),
      preparation_(read_preparation(archive_, info_)) {}

const FittedRows& ModelState::rows(Run& run) const {
  return rows_.get([&] { return open_rows(archive_, info_.metric, run); });
}

const Placer& ModelState::placer(Run& run) const {
  return placer_.get([&] {
    const auto& way = archive_.one<std::string>("placing");
    if (way == "stress") return relaxing_placer(archive_, rows(run), info_);
    if (way == "multiscale") return attracting_placer(archive_, info_);
    if (way == "gower") return gower_placer(archive_, rows(run), info_, {});
    if (way == "kernel") {
      return gower_placer(archive_, rows(run), info_, archive_.positive("kernel.bandwidth"));
    }
    if (way == "interpolation") return interpolating_placer(rows(run), info_);
    io::fail("the model places by {}, which needs a newer truemap", io::shown(way));
  });
}

const IvfIndex& ModelState::index(Run& run) const {
  return index_.get([&] { return rows(run).make_index(run); });
}

const Basis* ModelState::basis(Run& run) const {
  if (archive_.one<std::string>("placing") != "projection") return nullptr;
  if (info_.metric == Metric::Precomputed) refuse_section("placing");
  return &basis_.get([&] {
    const DataView features = stored_features(archive_);
    const ColumnStatistics columns = describe_columns(features, run);
    const std::size_t axes = info_.map.coordinates.cols;
    // An older model has rows for the empty columns too, which are 0.
    const bool has_slots =
        archive_.get<double>("projection.axes").size() == columns.mean.size() * axes;
    const Matrix stored = matrix_in(archive_, "projection.axes",
                                    has_slots ? columns.mean.size() : column_count(features), axes);
    return std::make_unique<Basis>(Basis{columns.mean, columns.unit(),
                                         has_slots ? stored : rows_of_slots(stored, columns.used),
                                         columns.used});
  });
}

const MapColumns& ModelState::map_columns() const {
  return map_columns_.get([&] { return std::make_unique<MapColumns>(info_.map.coordinates); });
}

double ModelState::wide_gap(Run& run) const {
  constexpr std::size_t kMostGaps = 1000;
  return wide_gap_.get([&] {
    std::vector<Index> sample = Random(0).permutation(info_.map.coordinates.rows);
    sample.resize(std::min(sample.size(), kMostGaps));
    std::vector<double> gaps = rows(run).gaps(sample, run);
    std::erase(gaps, kUnknown);
    return std::make_unique<double>(gaps.empty() ? 1 : quantile(gaps, 0.99));
  });
}

const Familiarity& ModelState::familiarity(Run& run) const {
  constexpr std::size_t kMostRows = 2000;
  return familiarity_.get([&] {
    return std::make_unique<Familiarity>(archive_, rows(run), info_.metric, kMostRows, run);
  });
}

const Familiarity& ModelState::rough_familiarity(Run& run) const {
  constexpr std::size_t kMostRows = 500;
  return rough_familiarity_.get([&] {
    return std::make_unique<Familiarity>(archive_, rows(run), info_.metric, kMostRows, run);
  });
}

}  // namespace truemap
