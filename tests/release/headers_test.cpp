// The public headers of the release, commit 0acca64, as a program may use them. If this file stops
// compiling or linking, so does such a program.

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <random>
#include <type_traits>
#include <typeinfo>

#include "truemap/annotations.hpp"
#include "truemap/check.hpp"
#include "truemap/check_parts.hpp"
#include "truemap/colors.hpp"
#include "truemap/compare.hpp"
#include "truemap/data.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"
#include "truemap/inspect.hpp"
#include "truemap/map.hpp"
#include "truemap/matrix.hpp"
#include "truemap/mend.hpp"
#include "truemap/model.hpp"
#include "truemap/plot.hpp"
#include "truemap/report.hpp"
#include "truemap/run.hpp"
#include "truemap/stability.hpp"
#include "truemap/sweep.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

using std::optional;
using std::size_t;
using std::span;
using std::string;
using std::string_view;
using std::vector;

template <class Type, class Struct>
constexpr auto member(std::type_identity_t<Type> Struct::* pointer) {
  return pointer;
}

/// A program may fill a struct by position, so a new member must follow these.
template <class Struct, class... Types>
void expect_first_members(Types Struct::*... members) {
  const Struct value{Types()...};
  const auto start = reinterpret_cast<std::uintptr_t>(&value);
  std::uintptr_t end = start;
  const auto expect_next = [&]<class Type>(const Type& held) {
    const auto place = reinterpret_cast<std::uintptr_t>(&held);
    EXPECT_LT(place - end, alignof(Type)) << typeid(Struct).name() << " at " << place - start;
    end = place + sizeof(Type);
  };
  (expect_next(value.*members), ...);
}

template <class Signature>
void expect_function(Signature* function) {
  Signature* volatile linked = function;
  EXPECT_NE(linked, nullptr);
}

TEST(Released, StructsKeepTheirMembersInOrder) {
  expect_first_members(member<string>(&LabelColumn::name),
                       member<vector<string>>(&LabelColumn::values));
  expect_first_members(member<vector<string>>(&Annotations::ids),
                       member<vector<LabelColumn>>(&Annotations::labels));
  expect_first_members(
      member<optional<int>>(&CheckOptions::k), member<optional<double>>(&CheckOptions::sigma),
      member<optional<double>>(&CheckOptions::scale), member<string>(&CheckOptions::sample),
      member<bool>(&CheckOptions::keep_neighbors));
  expect_first_members(member<vector<double>>(&PointScores::trustworthiness),
                       member<vector<double>>(&PointScores::continuity),
                       member<vector<double>>(&PointScores::false_neighbor_pressure),
                       member<vector<double>>(&PointScores::tear_pressure),
                       member<vector<double>>(&PointScores::pressure));
  expect_first_members(member<Index>(&RankedPoint::row), member<Index>(&RankedPoint::data_rank),
                       member<Index>(&RankedPoint::map_rank));
  expect_first_members(member<double>(&Interval::low), member<double>(&Interval::high));
  expect_first_members(
      member<int>(&Diagnosis::k), member<double>(&Diagnosis::sigma),
      member<double>(&Diagnosis::scale), member<double>(&Diagnosis::trustworthiness),
      member<double>(&Diagnosis::continuity), member<double>(&Diagnosis::neighbors_kept),
      member<double>(&Diagnosis::r_nx), member<double>(&Diagnosis::false_neighbor_stress),
      member<double>(&Diagnosis::tear_stress), member<double>(&Diagnosis::sammon_stress),
      member<double>(&Diagnosis::distance_spearman), member<double>(&Diagnosis::median_stretch),
      member<size_t>(&Diagnosis::sampled_pairs), member<bool>(&Diagnosis::estimated),
      member<size_t>(&Diagnosis::sampled_points),
      member<std::map<string, Interval>>(&Diagnosis::intervals),
      member<PointScores>(&Diagnosis::points),
      member<vector<RankedPoint>>(&Diagnosis::true_neighbors),
      member<vector<RankedPoint>>(&Diagnosis::map_neighbors),
      member<vector<string>>(&Diagnosis::notes));
  expect_first_members(member<size_t>(&parts::RowRange::begin),
                       member<size_t>(&parts::RowRange::end));
  expect_first_members(member<int>(&parts::Calibration::k),
                       member<double>(&parts::Calibration::sigma),
                       member<double>(&parts::Calibration::scale));
  expect_first_members(member<std::uint8_t>(&Color::red), member<std::uint8_t>(&Color::green),
                       member<std::uint8_t>(&Color::blue));
  expect_first_members(member<vector<string>>(&CompareOptions::methods),
                       member<MapOptions>(&CompareOptions::map),
                       member<CheckOptions>(&CompareOptions::check));
  expect_first_members(member<string>(&Failure::method), member<string>(&Failure::reason));
  expect_first_members(member<vector<SweepEntry>>(&Comparison::entries),
                       member<vector<Failure>>(&Comparison::failures));
  expect_first_members(
      member<Metric>(&DataOptions::metric), member<bool>(&DataOptions::standardize),
      member<optional<int>>(&DataOptions::pca), member<vector<string>>(&DataOptions::row_names),
      member<vector<string>>(&DataOptions::column_names),
      member<optional<int>>(&DataOptions::geodesic),
      member<optional<DataView>>(&DataOptions::neighbor_graph));
  expect_first_members(member<optional<size_t>>(&GenerateOptions::count),
                       member<double>(&GenerateOptions::noise),
                       member<std::uint64_t>(&GenerateOptions::seed));
  expect_first_members(member<Matrix>(&Generated::points),
                       member<optional<Matrix>>(&Generated::chart),
                       member<Annotations>(&Generated::annotations));
  expect_first_members(
      member<vector<int>>(&QualityCurve::k), member<vector<double>>(&QualityCurve::trustworthiness),
      member<vector<double>>(&QualityCurve::continuity),
      member<vector<double>>(&QualityCurve::neighbors_kept),
      member<vector<double>>(&QualityCurve::r_nx), member<double>(&QualityCurve::r_nx_area),
      member<size_t>(&QualityCurve::sampled_points));
  expect_first_members(member<vector<double>>(&DistancePairs::in_data),
                       member<vector<double>>(&DistancePairs::in_map),
                       member<bool>(&DistancePairs::sampled));
  expect_first_members(member<vector<double>>(&Neighborhood::distances),
                       member<vector<RankedPoint>>(&Neighborhood::true_neighbors),
                       member<vector<RankedPoint>>(&Neighborhood::map_neighbors));
  expect_first_members(
      member<string>(&MapOptions::method), member<int>(&MapOptions::dimensions),
      member<optional<double>>(&MapOptions::tradeoff),
      member<optional<int>>(&MapOptions::neighbors), member<optional<double>>(&MapOptions::radius),
      member<optional<Weight>>(&MapOptions::weight),
      member<optional<double>>(&MapOptions::locality), member<optional<Matrix>>(&MapOptions::init),
      member<optional<Patches>>(&MapOptions::patches),
      member<optional<int>>(&MapOptions::patch_size),
      member<optional<double>>(&MapOptions::overlap), member<optional<int>>(&MapOptions::landmarks),
      member<optional<double>>(&MapOptions::bandwidth),
      member<optional<double>>(&MapOptions::density_normalization),
      member<optional<int>>(&MapOptions::diffusion_time),
      member<optional<Engine>>(&MapOptions::engine), member<optional<int>>(&MapOptions::grid));
  expect_first_members(member<string_view>(&MethodInfo::name),
                       member<string_view>(&MethodInfo::summary),
                       member<vector<string_view>>(&MethodInfo::options));
  expect_first_members(member<string>(&PointColumn::name),
                       member<vector<double>>(&PointColumn::values),
                       member<bool>(&PointColumn::groups));
  expect_first_members(member<Matrix>(&MapResult::coordinates), member<string>(&MapResult::summary),
                       member<vector<string>>(&MapResult::notes),
                       member<vector<PointColumn>>(&MapResult::columns),
                       member<Matrix>(&MapResult::axes));
  expect_first_members(member<span<const float>>(&MatrixView<float>::values),
                       member<size_t>(&MatrixView<float>::rows),
                       member<size_t>(&MatrixView<float>::cols));
  expect_first_members(member<span<const std::int64_t>>(&SparseView::row_starts),
                       member<span<const std::int32_t>>(&SparseView::columns),
                       member<span<const double>>(&SparseView::values),
                       member<size_t>(&SparseView::rows), member<size_t>(&SparseView::cols));
  expect_first_members(member<vector<std::int64_t>>(&SparseMatrix::row_starts),
                       member<vector<std::int32_t>>(&SparseMatrix::columns),
                       member<vector<double>>(&SparseMatrix::values),
                       member<size_t>(&SparseMatrix::rows), member<size_t>(&SparseMatrix::cols));
  expect_first_members(member<double>(&MendOptions::tradeoff));
  expect_first_members(member<vector<double>>(&Moves::shares),
                       member<vector<Index>>(&Moves::far_rows));
  expect_first_members(member<Matrix>(&MendResult::coordinates),
                       member<double>(&MendResult::cost_before),
                       member<double>(&MendResult::cost_after), member<Moves>(&MendResult::moves),
                       member<string>(&MendResult::summary));
  expect_first_members(member<Annotations>(&Origin::annotations),
                       member<string>(&Origin::id_column),
                       member<bool>(&Origin::columns_were_chosen));
  expect_first_members(member<string>(&ModelInfo::method),
                       member<std::map<string, string>>(&ModelInfo::options),
                       member<Metric>(&ModelInfo::metric), member<size_t>(&ModelInfo::columns),
                       member<vector<string>>(&ModelInfo::column_names),
                       member<Origin>(&ModelInfo::origin), member<MapResult>(&ModelInfo::map));
  expect_first_members(member<vector<string>>(&PlaceOptions::column_names),
                       member<vector<string>>(&PlaceOptions::row_names),
                       member<bool>(&PlaceOptions::fill_missing),
                       member<bool>(&PlaceOptions::score), member<optional<int>>(&PlaceOptions::k));
  expect_first_members(
      member<Matrix>(&Placement::coordinates), member<vector<double>>(&Placement::trustworthiness),
      member<vector<double>>(&Placement::continuity),
      member<vector<double>>(&Placement::remoteness), member<vector<Index>>(&Placement::nearest),
      member<int>(&Placement::k), member<string>(&Placement::summary),
      member<vector<string>>(&Placement::notes));
  expect_first_members(member<string>(&CheckedMap::name), member<Matrix>(&CheckedMap::coordinates),
                       member<Diagnosis>(&CheckedMap::diagnosis));
  expect_first_members(member<string>(&ReportMap::name), member<Matrix>(&ReportMap::coordinates),
                       member<optional<Diagnosis>>(&ReportMap::diagnosis),
                       member<vector<PointColumn>>(&ReportMap::columns),
                       member<optional<string>>(&ReportMap::mended_from));
  expect_first_members(member<string>(&ReportOptions::title),
                       member<bool>(&ReportOptions::embed_data),
                       member<vector<string>>(&ReportOptions::column_names),
                       member<optional<vector<string>>>(&ReportOptions::notes),
                       member<CheckOptions>(&ReportOptions::check),
                       member<optional<Diagnosis>>(&ReportOptions::yardstick));
  expect_first_members(member<string_view>(&Progress::stage), member<double>(&Progress::fraction));
  expect_first_members(member<std::uint64_t>(&RunOptions::seed), member<int>(&RunOptions::threads),
                       member<std::function<bool(const Progress&)>>(&RunOptions::on_progress));
  expect_first_members(member<MapOptions>(&StabilityOptions::map),
                       member<int>(&StabilityOptions::runs),
                       member<optional<int>>(&StabilityOptions::k));
  expect_first_members(member<vector<double>>(&Stability::points), member<double>(&Stability::mean),
                       member<int>(&Stability::k), member<string>(&Stability::summary));
  expect_first_members(
      member<int>(&SweepOptions::steps), member<vector<string>>(&SweepOptions::also),
      member<MapOptions>(&SweepOptions::map), member<CheckOptions>(&SweepOptions::check));
  expect_first_members(member<string>(&SweepEntry::name), member<string>(&SweepEntry::method),
                       member<optional<double>>(&SweepEntry::tradeoff),
                       member<MapResult>(&SweepEntry::map),
                       member<Diagnosis>(&SweepEntry::diagnosis));
  expect_first_members(member<vector<SweepEntry>>(&Sweep::entries),
                       member<size_t>(&Sweep::suggested));
  expect_first_members(member<string>(&Verdict::headline), member<string>(&Verdict::advice),
                       member<string>(&Verdict::neighbors_kept),
                       member<string>(&Verdict::false_neighbors), member<string>(&Verdict::tears),
                       member<string>(&Verdict::distances));
}

TEST(Released, FunctionsKeepTheirSignatures) {
  using Map = const Matrix&;
  using Rows = const Data&;
  using Run = const RunOptions&;
  using Names = const Annotations&;
  using Check = const CheckOptions&;
  expect_function<void(Check)>(validate);
  expect_function<void(const MapOptions&)>(validate);
  expect_function<void(const MendOptions&)>(validate);
  expect_function<void(const StabilityOptions&)>(validate);
  expect_function<Metric(string_view)>(parse_metric);
  expect_function<Weight(string_view)>(parse_weight);
  expect_function<Patches(string_view)>(parse_patches);
  expect_function<Engine(string_view)>(parse_engine);
  expect_function<string_view(Metric)>(name_of);
  expect_function<string_view(Weight)>(name_of);
  expect_function<string_view(Patches)>(name_of);
  expect_function<string_view(Engine)>(name_of);
  expect_function<size_t(const DataView&)>(row_count);
  expect_function<size_t(const DataView&)>(column_count);
  expect_function<Generated(string_view, const GenerateOptions&)>(generate);

  expect_function<span<const MethodInfo>()>(methods);
  expect_function<vector<string>()>(method_names);
  expect_function<vector<MapOptions>(span<const string>, const MapOptions&)>(options_for_each);
  expect_function<MapResult(Rows, const MapOptions&, Run)>(make_map);
  expect_function<Matrix(Map, Map)>(align);
  expect_function<MendResult(Rows, Map, const MendOptions&, Run)>(mend);
  expect_function<Moves(Map, Map)>(moves_between);
  expect_function<Sweep(Rows, const SweepOptions&, Run)>(sweep);
  expect_function<Comparison(Rows, const CompareOptions&, Run)>(compare);
  expect_function<Stability(Rows, const StabilityOptions&, Run)>(stability);
  expect_function<Placement(const Model&, const DataView&, const PlaceOptions&, Run)>(place);
  expect_function<std::variant<Matrix, SparseMatrix>(const Model&, const DataView&,
                                                     const PlaceOptions&, Run)>(stack_rows);

  expect_function<Diagnosis(Rows, Map, Check, Run)>(check);
  expect_function<vector<Index>(const PointScores&, size_t)>(worst_points);
  expect_function<QualityCurve(Rows, Map, Run)>(quality_curve);
  expect_function<DistancePairs(Rows, Map, Run)>(distance_pairs);
  expect_function<Neighborhood(Rows, Map, size_t, int)>(neighborhood);
  expect_function<vector<double>(Rows, Map, double, Run)>(area_distortion);
  expect_function<Matrix(Rows, int, Run)>(neighbor_rows);

  using parts::Calibration;
  expect_function<Matrix(Rows, Map, Check, parts::RowRange, Run)>(parts::survey_rows);
  expect_function<Calibration(Rows, Map, Check, Map, Run)>(parts::calibrate);
  expect_function<Matrix(Rows, Map, const Calibration&, parts::RowRange, Run)>(parts::score_rows);
  expect_function<Diagnosis(Rows, Map, Check, const Calibration&, Map, Run)>(parts::merge);
  expect_function<size_t(const SweepOptions&)>(parts::count_entries);
  expect_function<SweepEntry(Rows, const SweepOptions&, size_t, Run)>(parts::make_entry);
  expect_function<Sweep(vector<SweepEntry>)>(parts::merge);
  expect_function<Matrix(Rows, const StabilityOptions&, size_t, Run)>(parts::refit_neighbors);
  expect_function<Stability(const StabilityOptions&, const vector<Matrix>&, Run)>(
      parts::merge_refits);

  expect_function<Verdict(const Diagnosis&)>(verdict_of);
  expect_function<string(double)>(percent_text);
  expect_function<string(double)>(number_text);
  expect_function<string(double)>(score_text);
  expect_function<double(double, double)>(fault_level);
  expect_function<Color(double, double)>(two_way_color);
  expect_function<double(span<const Diagnosis* const>)>(pressure_scale);
  expect_function<double(double, double)>(pressure_level);
  expect_function<Color(double)>(gray_color);
  expect_function<string(Rows, span<const CheckedMap>, Names, Run)>(plot_maps);
  expect_function<string(Rows, const Sweep&, Run)>(plot_sweep);
  expect_function<string(Rows, const Comparison&, Run)>(plot_comparison);
  expect_function<string(Rows, span<const ReportMap>, Names, const ReportOptions&, Run)>(
      make_report);
  expect_function<string(Rows, const Sweep&, Names, const ReportOptions&, Run)>(make_report);
  expect_function<string(Rows, const Comparison&, Names, const ReportOptions&, Run)>(make_report);
}

static_assert(kDefaultK == 12 && kDefaultSample == 1000 && kMostExactRows == 10'000);
static_assert(kDefaultMethod == "local-mds" && kDefaultDimensions == 2 && kDefaultTradeoff == 0.3);
static_assert(kDefaultNeighbors == 20 && kDefaultGraphNeighbors == 12 && kDefaultLocality == 0.1);
static_assert(kDefaultDensityNormalization == 1 && kDefaultDiffusionTime == 1);
static_assert(kMostRowsForAllPairs == 5'000 && kDefaultSweepSteps == 21 &&
              !kSuggestionRule.empty());
static_assert(kDefaultRankTradeoff == 0.5 && kMostMendedDimensions >= 10 && kFarMove == 0.05);
static_assert(kDefaultStabilityRuns == 5 && kMostStabilityRuns >= 100 &&
              kUnfamiliarRemoteness == 2);
static_assert(kDefaultFaultRange == 0.1 && kClearFaultScore == 0.95);
static_assert(kSmallDataBytes < kPageBytesWithData);
static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_base_of_v<Error, Cancelled>);
static_assert(std::is_base_of_v<Error, InputError> && std::is_base_of_v<Error, OptionError>);

TEST(Released, EnumeratorsKeepTheirValues) {
  const auto expect_in_order = [](auto... values) {
    int place = 0;
    for (const auto value : {values...}) EXPECT_EQ(static_cast<int>(value), place++);
  };
  expect_in_order(Metric::Euclidean, Metric::Manhattan, Metric::Cosine, Metric::Correlation,
                  Metric::Jaccard, Metric::Hamming, Metric::BrayCurtis, Metric::Precomputed);
  expect_in_order(Weight::Step, Weight::Sigmoid, Weight::Inverse);
  expect_in_order(Patches::Diffusion, Patches::Cover, Patches::Clusters);
  expect_in_order(Engine::Auto, Engine::Exact, Engine::Multilevel);
}

TEST(Released, CallsNeedNoMoreArguments) {
  const Matrix points = generate("open-box", {.count = 40}).points;
  const Data data(points.view());
  EXPECT_EQ(row_count(data.values()), data.size());
  EXPECT_TRUE(data.metric() == Metric::Euclidean && !data.is_geodesic() && data.notes().empty());
  EXPECT_EQ(data.distance(1, 1), 0);

  const MapResult map = make_map(data);
  const Diagnosis found = check(data, map.coordinates);
  EXPECT_EQ(quality_curve(data, map.coordinates).k.front(), 1);
  EXPECT_FALSE(distance_pairs(data, map.coordinates).sampled);
  EXPECT_EQ(area_distortion(data, map.coordinates).size(), data.size());
  EXPECT_EQ(neighbor_rows(data, 3).cols, 3);
  EXPECT_EQ(mend(data, map.coordinates).coordinates.rows, data.size());
  EXPECT_EQ(stability(data).k, kDefaultK);
  EXPECT_TRUE(verdict_of(found).text().starts_with(verdict_of(found).headline));
  EXPECT_EQ(fault_level(1), 0);

  const Model model = Model::from_bytes(Model(data, {}, map).to_bytes());
  const string path = testing::TempDir() + std::to_string(std::random_device()()) + ".truemap";
  model.save(path);
  EXPECT_EQ(Model::load(path).info().map.coordinates, map.coordinates);
  std::filesystem::remove(path);
  EXPECT_EQ(place(model, points.view()).coordinates, map.coordinates);
  EXPECT_EQ(std::get<Matrix>(stack_rows(model, points.view())).rows, 2 * data.size());

  const Sweep swept = sweep(data);
  const Comparison ranked = compare(data, {{"pca", "sammon"}});
  const vector<CheckedMap> drawn{{"map", map.coordinates, found}};
  for (const string& figure :
       {plot_maps(data, drawn), plot_sweep(data, swept), plot_comparison(data, ranked)}) {
    EXPECT_NE(figure.find("<svg"), string::npos);
  }
  const vector<ReportMap> shown{{"map", map.coordinates}};
  for (const string& page :
       {make_report(data, shown), make_report(data, swept), make_report(data, ranked)}) {
    EXPECT_NE(page.find("<html"), string::npos);
  }
}

}  // namespace
}  // namespace truemap
