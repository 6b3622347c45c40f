#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/data.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// What is known of the fitted rows beside their numbers. Placing needs none of it, but a program
/// can read and show new rows by it.
struct Origin {
  Annotations annotations;
  std::string id_column;
  /// The features were picked from a wider table.
  bool columns_were_chosen = false;
};

struct ModelInfo {
  std::string method;
  /// As text, by name: `dimensions`, `seed`, `metric`, `standardize`, `pca` if it was set, and the
  /// method's options that were set, but for arrays such as `init`.
  std::map<std::string, std::string> options;
  Metric metric = Metric::Euclidean;
  /// How many columns a new row has. For dissimilarities, one for each fitted row.
  std::size_t columns = 0;
  std::vector<std::string> column_names;  ///< Or none.
  Origin origin;
  MapResult map;  ///< Of the fitted rows, without its notes and axes.
};

class ModelState;

/// A frozen map, with all that placing new rows on it takes. That includes a copy of the fitted
/// rows, so it needs neither the `Data` nor its numbers to live on.
///
/// It never changes. Copies are cheap, and calls from several threads may share one object.
class Model {
 public:
  /// `map` is what `make_map` gave for this data, these options and this seed.
  Model(const Data& data, const MapOptions& options, const MapResult& map,
        const Origin& origin = {}, const RunOptions& run = {});
  /// The same, but it lets go of `data` before it copies the rows. If that was the last copy of
  /// `data`, the rows then take the room of its working memory.
  Model(Data&& data, const MapOptions& options, const MapResult& map, const Origin& origin = {},
        const RunOptions& run = {});

  /// Both throw `InputError` for what is no model, is cut short or altered, or is of a later
  /// version.
  static Model load(const std::string& path, const RunOptions& run = {});
  static Model from_bytes(std::string_view bytes);
  /// Writes the file whole or not at all.
  void save(const std::string& path) const;
  /// The content of that file.
  std::string to_bytes() const;

  const ModelInfo& info() const;

  /// For the library's own use.
  const ModelState& state() const { return *state_; }

 private:
  explicit Model(std::shared_ptr<const ModelState> state);

  std::shared_ptr<const ModelState> state_;
};

struct PlaceOptions {
  /// Where the model's columns have names too, they are matched by these, in any order.
  std::vector<std::string> column_names;
  std::vector<std::string> row_names;  ///< For messages alone.
  /// Take NaN among features as the mean of that column in the fitted rows.
  bool fill_missing = false;
  /// Without scores, placing is faster. The positions are the same, and unfamiliar rows still get
  /// a note.
  bool score = true;
  /// How many fitted neighbours a point is judged by. The default is `kDefaultK`, or fewer for a
  /// small map.
  std::optional<int> k;
};

/// A row of a lower familiarity counts as unlike any fitted row.
inline constexpr double kUnfamiliarBelow = 0.01;
/// A fixed limit on remoteness, which rows of many dimensions seldom reach. Prefer `unfamiliar`.
inline constexpr double kUnfamiliarRemoteness = 2;

struct Placement {
  Matrix coordinates;
  /// Each point's scores if it alone were added to the map. Empty without `PlaceOptions::score`.
  std::vector<double> trustworthiness;
  std::vector<double> continuity;
  /// The distance to the nearest fitted row, over the distance within which 99% of the fitted rows
  /// have their nearest unequal one.
  std::vector<double> remoteness;
  std::vector<Index> nearest;  ///< That fitted row.
  int k = 0;
  std::string summary;  ///< One sentence on how the points were placed.
  std::vector<std::string> notes;
  /// The share of fitted rows that are at least as remote, as a conformal p-value. After PCA, the
  /// distance off the axes counts too. Both are empty without `PlaceOptions::score`.
  std::vector<double> familiarity;
  std::vector<bool> unfamiliar;  ///< Where that is below `kUnfamiliarBelow`.
};

/// Puts new rows on the model's map, after the fit's standardizing and PCA. For a model of
/// dissimilarities, a new row holds its distances to the fitted rows, with NaN for an unknown one.
///
/// A row gets the same bits in any batch and on any number of threads, and a fitted row gets its
/// own position. Throws `InputError` for other columns than the model's, or for an unusable value.
Placement place(const Model& model, const DataView& rows, const PlaceOptions& options = {},
                const RunOptions& run = {});

/// The fitted rows and then `rows`, all as the metric sees them, for a `Data` by which old and new
/// points are checked and drawn together. Throws `InputError` for a model of dissimilarities.
std::variant<Matrix, SparseMatrix> stack_rows(const Model& model, const DataView& rows,
                                              const PlaceOptions& options = {},
                                              const RunOptions& run = {});

}  // namespace truemap
