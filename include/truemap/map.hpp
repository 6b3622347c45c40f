#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/data.hpp"
#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

namespace truemap {

/// How a pair's weight falls with its distance.
enum class Weight { Step, Sigmoid, Inverse };

/// Takes "step", "sigmoid" or "inverse". Throws `OptionError`.
Weight parse_weight(std::string_view name);
std::string_view name_of(Weight weight);

/// How patch MDS chooses its patches.
enum class Patches { Diffusion, Cover, Clusters };

/// Takes "diffusion", "cover" or "clusters". Throws `OptionError`.
Patches parse_patches(std::string_view name);
std::string_view name_of(Patches patches);

/// How a stress method finds its map. `Exact` weighs all pairs. `Multilevel` takes near-linear
/// time. `Auto` is the first up to `kMostRowsForAllPairs` rows, and the second beyond.
enum class Engine { Auto, Exact, Multilevel };

/// Beyond this, the exact engine can afford too few passes to untangle a sheet.
inline constexpr std::size_t kMostRowsForAllPairs = 5'000;

/// Takes "auto", "exact" or "multilevel". Throws `OptionError`.
Engine parse_engine(std::string_view name);
std::string_view name_of(Engine engine);

inline constexpr std::string_view kDefaultMethod = "local-mds";
inline constexpr int kDefaultDimensions = 2;
inline constexpr double kDefaultTradeoff = 0.3;
inline constexpr double kDefaultMultiscaleTradeoff = 0;
inline constexpr int kDefaultNeighbors = 20;
inline constexpr double kDefaultLocality = 0.1;
inline constexpr double kDefaultDensityNormalization = 1;
inline constexpr int kDefaultDiffusionTime = 1;

/// An empty option takes its default. Setting one that the method does not use is an error.
struct MapOptions {
  std::string method{kDefaultMethod};
  int dimensions = kDefaultDimensions;
  /// λ, from 0 to 1. Raising it gives fewer tears and more false neighbours.
  std::optional<double> tradeoff;
  /// The step weight ends at each point's distance to this neighbour. Raising it keeps longer
  /// distances. For a method on the neighbour graph, how many each point is linked to.
  std::optional<int> neighbors;
  /// One end of the step for all points, in the data's units, in place of `neighbors`.
  std::optional<double> radius;
  /// In place of the method's own weight.
  std::optional<Weight> weight;
  /// The sigmoid weight's final locality, above 0 and up to 1. Raising it keeps longer distances.
  std::optional<double> locality;
  /// The map to start from, in any units, in place of PCA or classical scaling.
  std::optional<Matrix> init;
  std::optional<Patches> patches;
  /// K, the points in a patch. By default several are tried, and the one that fits best is kept.
  std::optional<int> patch_size;
  /// α, the share of a patch that it borrows from others, between 0 and 1. The default is 2/3.
  std::optional<double> overlap;
  /// Isomap finds paths from so many random points, or from all if there are no more.
  std::optional<int> landmarks;
  /// The kernel of the diffusion map or kernel PCA is 1/e at this distance, in the data's units.
  std::optional<double> bandwidth;
  /// α, from 0 to 1. At 1 the diffusion map follows the data's shape, whatever its density.
  std::optional<double> density_normalization;
  /// The steps of the diffusion. Raising it shrinks the later axes.
  std::optional<int> diffusion_time;
  std::optional<Engine> engine;
  /// The nodes along each side of the grid of SOM or GTM. Raising it gives a finer map.
  std::optional<int> grid;
  /// From 0 to 1: how firmly the multiscale map holds the overall layout of its start.
  std::optional<double> anchor;
};

struct MethodInfo {
  std::string_view name;
  std::string_view summary;
  /// The members of `MapOptions` that it can use, beyond `method` and `dimensions`.
  std::vector<std::string_view> options;

  bool offers(std::string_view option) const;
};

std::span<const MethodInfo> methods();
std::vector<std::string> method_names();

/// Throws `OptionError` for what is wrong whatever the data. `make_map` does this too.
void validate(const MapOptions& options);

/// A validated copy of `shared` for each method, with only the options that this method uses.
/// Throws `OptionError` if a method comes twice, or an option is used by none of them.
std::vector<MapOptions> options_for_each(std::span<const std::string> names,
                                         const MapOptions& shared);

/// Something that a method found out about each point.
struct PointColumn {
  std::string name;  ///< In snake case, as a table's heading.
  std::vector<double> values;
  /// Whether the values are whole numbers that name groups, and measure nothing.
  bool groups = false;
};

struct MapResult {
  /// A row for each point, centred. In the data's units, if the method keeps distances.
  Matrix coordinates;
  /// One sentence on how the map was made and why the run ended.
  std::string summary;
  std::vector<std::string> notes;
  std::vector<PointColumn> columns;
  /// For a linear map of features, which takes a centred row to its position: a row for each
  /// feature, or past 2²² cells of nearly empty data, for each that has an entry. Else empty.
  Matrix axes;
};

MapResult make_map(const Data& data, const MapOptions& options = {}, const RunOptions& run = {});

/// `map`, turned, mirrored and shifted to lie closest to `reference`, which has the same shape.
Matrix align(const Matrix& map, const Matrix& reference);

}  // namespace truemap
