#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

namespace truemap {

/// Up to this many rows, neighbours and scores come from all pairs unless the options say
/// otherwise.
inline constexpr std::size_t kMostExactRows = 10'000;

/// Each is defined as in SciPy's `pdist`. `Precomputed` takes a square dissimilarity matrix, in
/// which NaN marks a missing pair.
enum class Metric {
  Euclidean,
  Manhattan,
  Cosine,
  Correlation,
  Jaccard,
  Hamming,
  BrayCurtis,
  Precomputed
};

/// Takes "euclidean", "bray-curtis" and so on, and SciPy's spellings. Throws `OptionError`.
Metric parse_metric(std::string_view name);
std::string_view name_of(Metric metric);

/// How many neighbours a point is linked to, for geodesic distances, Isomap, LTSA and MVU.
inline constexpr int kDefaultGraphNeighbors = 12;

struct DataOptions {
  Metric metric = Metric::Euclidean;
  /// Give each column the same spread, so that its unit does not decide its weight.
  bool standardize = false;
  /// Reduce the rows to this many principal components, after any standardizing.
  std::optional<int> pca;
  /// For messages alone. Where they are empty, rows and columns are counted from 1.
  std::vector<std::string> row_names;
  std::vector<std::string> column_names;
  /// Measure along the shortest path through each point's so many nearest neighbours by `metric`.
  std::optional<int> geodesic;
  /// Each row's neighbours, for methods to use in place of their own search. Either a row of row
  /// numbers for each (from 0; -1 is none), or a square adjacency matrix, dense or sparse. The
  /// links' lengths are measured anew. A check never uses it. It is read once, by `Data`.
  std::optional<DataView> neighbor_graph;
};

class Space;
struct Preparation;

/// Rows and the distances between them, checked and prepared once for any number of calls.
///
/// The numbers behind the view must outlive this object and its copies, and are never changed.
/// Copies are cheap, and share what has been computed, such as nearest neighbours. Calls from
/// several threads may share one object.
class Data {
 public:
  /// Throws `InputError` for fewer than 3 rows, a value that is not finite, rows that are all
  /// equal, a row for which the metric is undefined, or a matrix that is no dissimilarity matrix.
  explicit Data(const DataView& view, const DataOptions& options = {}, const RunOptions& run = {});

  std::size_t size() const;
  Metric metric() const;
  bool is_geodesic() const;
  /// The numbers that the metric is applied to: the rows after standardizing and PCA, or the
  /// symmetric matrix. Sparse or dense by their content, whichever form they came in.
  DataView values() const;
  /// In double precision and the data's units. NaN for a missing pair.
  double distance(std::size_t first, std::size_t second) const;
  /// What a user should know about this data, a sentence each.
  const std::vector<std::string>& notes() const;

  /// For the library's own use.
  const Space& space() const { return *space_; }
  const Preparation& preparation() const { return *preparation_; }

 private:
  std::shared_ptr<const Space> space_;
  std::shared_ptr<const Preparation> preparation_;
};

}  // namespace truemap
