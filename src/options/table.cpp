// Every option's name, type, range, help and methods.

#include <cmath>

#include "options/option.hpp"
#include "truemap/check.hpp"
#include "truemap/mend.hpp"

namespace truemap {
namespace {

constexpr Range kFromZero{[](double value) { return value >= 0; }, "at least 0"};
constexpr Range kFromOne{[](double value) { return value >= 1; }, "at least 1"};
constexpr Range kFromTwo{[](double value) { return value >= 2; }, "at least 2"};
constexpr Range kPositive{[](double value) { return value > 0 && std::isfinite(value); },
                          "a number above 0"};
constexpr Range kShare{[](double value) { return value >= 0 && value <= 1; }, "from 0 to 1"};
constexpr Range kUpToOne{[](double value) { return value > 0 && value <= 1; },
                         "above 0 and at most 1"};
constexpr Range kBelowOne{[](double value) { return value > 0 && value < 1; },
                          "above 0 and below 1"};

template <class Value>
OptionValue value_of(const Value& value) {
  if constexpr (requires { value.has_value(); }) {
    return value ? value_of(*value) : OptionValue();
  } else if constexpr (std::is_enum_v<Value>) {
    return std::string(name_of(value));
  } else {
    return value;
  }
}

/// `kParse` reads the name of a choice.
template <auto kMember, auto kParse = nullptr>
struct Row;

template <class Options, class Member, Member Options::* kMember, auto kParse>
struct Row<kMember, kParse> : Option<Options> {
  using Value = typename decltype(std::optional(Member()))::value_type;

  explicit Row(OptionInfo info)
      : Option<Options>{std::move(info), value_of(Value()), read, write} {}

  static OptionValue read(const Options& options) { return value_of(options.*kMember); }
  // NOLINTNEXTLINE(performance-unnecessary-value-param): a map is taken over.
  static void write(Options& options, OptionValue value) {
    if (value.index() == 0) {
      options.*kMember = Options().*kMember;
    } else if constexpr (std::is_enum_v<Value>) {
      options.*kMember = kParse(std::get<std::string>(value));
    } else {
      options.*kMember = std::get<Value>(std::move(value));
    }
  }
};

std::vector<std::string_view> stress_and(std::vector<std::string_view> others = {}) {
  others.insert(others.begin(), {"local-mds", "dd-hds", "sammon", "cca"});
  return others;
}

}  // namespace

template <>
std::span<const Option<MapOptions>> options_of() {
  using Map = MapOptions;
  static const std::vector<Option<Map>> table{
      Row<&Map::dimensions>(
          {"dimensions", fmt::format("The map's axes (default {})", kDefaultDimensions), kFromOne}),
      Row<&Map::tradeoff>(
          {"tradeoff",
           fmt::format("λ, from 0 (against false neighbours) to 1 (against tears); "
                       "default {}, for multiscale {}, and for rank and mend {}",
                       kDefaultTradeoff, kDefaultMultiscaleTradeoff, kDefaultRankTradeoff),
           kShare,
           {"local-mds", "multiscale", "rank"}}),
      Row<&Map::anchor>(
          {"anchor",
           "How firmly the overall layout is held, from 0 to 1 (default: chosen from the data)",
           kShare,
           {"multiscale"}}),
      Row<&Map::patches, parse_patches>(
          {"patches",
           "How to choose the patches: diffusion (default), cover or clusters",
           {},
           {"patch-mds"}}),
      Row<&Map::patch_size>(
          {"patch_size", "K, a patch's points (default: the best fit)", kFromOne, {"patch-mds"}}),
      Row<&Map::overlap>(
          {"overlap", "α, the share that a patch borrows (default 2/3)", kBelowOne, {"patch-mds"}}),
      Row<&Map::neighbors>(
          {"neighbors",
           fmt::format(
               "Keep distances as far as this neighbour (default {}; most manifold methods: {})",
               kDefaultNeighbors, kDefaultGraphNeighbors),
           kFromOne,
           stress_and({"rank", "patch-mds", "isomap", "ltsa", "diffusion-map", "mvu", "lle",
                       "hessian-lle", "laplacian-eigenmap"}),
           Weight::Step}),
      Row<&Map::radius>({"radius", "Keep distances up to this one instead", kPositive, stress_and(),
                         Weight::Step}),
      Row<&Map::weight, parse_weight>(
          {"weight",
           "How a pair's weight falls with distance: step, sigmoid or inverse",
           {},
           stress_and()}),
      Row<&Map::locality>(
          {"locality", fmt::format("The sigmoid's reach, up to 1 (default {})", kDefaultLocality),
           kUpToOne, stress_and(), Weight::Sigmoid}),
      Row<&Map::grid>({"grid",
                       "The nodes along each side (default: chosen from the rows)",
                       kFromTwo,
                       {"som", "gtm"}}),
      Row<&Map::init>({"init",
                       "Start from this map",
                       {},
                       stress_and({"multiscale", "rank", "nonmetric-mds", "som", "gtm", "gplvm"})}),
      Row<&Map::engine, parse_engine>(
          {"engine",
           fmt::format("exact, multilevel or auto (default), which is exact up to {} rows",
                       kMostRowsForAllPairs),
           {},
           stress_and({"rank"})}),
      Row<&Map::landmarks>({"landmarks", "Find paths from only so many points", {}, {"isomap"}}),
      Row<&Map::bandwidth>({"bandwidth",
                            "The kernel's width (default: chosen from the data)",
                            kPositive,
                            {"diffusion-map", "kernel-pca"}}),
      Row<&Map::density_normalization>(
          {"density_normalization",
           fmt::format("1 removes the density's effect, and 0 keeps it (default {})",
                       kDefaultDensityNormalization),
           kShare,
           {"diffusion-map"}}),
      Row<&Map::diffusion_time>(
          {"diffusion_time",
           fmt::format("The walk's length (default {})", kDefaultDiffusionTime),
           kFromZero,
           {"diffusion-map"}}),
  };
  return table;
}

template <>
std::span<const Option<CheckOptions>> options_of() {
  using Check = CheckOptions;
  static const std::vector<Option<Check>> table{
      Row<&Check::k>({"k",
                      fmt::format("Judge a point by so many neighbours (default {})", kDefaultK),
                      kFromOne}),
      Row<&Check::sigma>({.name = "sigma",
                          .help = "The pressures' radius, in the data's units",
                          .range = kPositive,
                          .takes_auto = true}),
      Row<&Check::scale>({.name = "scale",
                          .help = "Multiplies map distances, for the pressures",
                          .range = kPositive,
                          .takes_auto = true}),
      Row<&Check::sample>({"sample", fmt::format("The points to score exactly: all, a count, or "
                                                 "auto, which is all up to {} rows, and else {}",
                                                 kMostExactRows, kDefaultSample)}),
  };
  return table;
}

template <>
std::span<const Option<DataOptions>> options_of() {
  static const std::vector<Option<DataOptions>> table{
      Row<&DataOptions::metric, parse_metric>(
          {"metric",
           "euclidean (default), manhattan, cosine, correlation, jaccard, hamming or bray-curtis"}),
      Row<&DataOptions::standardize>({"standardize", "Give each column the same spread"}),
      Row<&DataOptions::pca>({"pca", "Reduce to this many principal components", kFromOne}),
      Row<&DataOptions::geodesic>(
          {"geodesic",
           fmt::format("Measure along paths through so many neighbours of each point (default {})",
                       kDefaultGraphNeighbors),
           kFromOne}),
  };
  return table;
}

}  // namespace truemap
