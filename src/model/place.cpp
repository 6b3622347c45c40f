#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/thresholds.hpp"
#include "io/words.hpp"
#include "model/fit_scores.hpp"
#include "model/new_rows.hpp"
#include "model/unfamiliar_rows.hpp"
#include "space/cells.hpp"
#include "space/row_scan.hpp"
#include "truemap/check.hpp"

namespace truemap {
namespace {

std::size_t choose_scoring_k(const PlaceOptions& options, std::size_t rows) {
  if (!options.k) return std::min<std::size_t>(kDefaultK, rows / 2);
  validate(CheckOptions{.k = options.k});
  if (std::cmp_greater_equal(*options.k, rows)) {
    io::fail("{} is {}, but a map of {} rows allows at most {}", spelled("k"), *options.k, rows,
             rows - 1);
  }
  return static_cast<std::size_t>(*options.k);
}

std::string describe_placing(const std::string& way) {
  if (way == "stress" || way == "multiscale") {
    return "Each point settled under the method's forces on the frozen map.";
  }
  if (way == "projection") return "Each point was projected on the map's axes.";
  if (way == "gower") return "Each point was projected by Gower's formula.";
  if (way == "kernel") return "Each point was projected on the kernel's axes.";
  return "Each point was interpolated between its nearest fitted rows.";
}

/// A copy in single precision, or through a file of a few digits, is still the same row.
bool is_fitted_row(std::span<const Neighbor> nearest) {
  const Neighbor& some_other = nearest[std::min<std::size_t>(nearest.size() - 1, 8)];
  return nearest[0].distance <= 1e-3 * some_other.distance;
}

[[noreturn]] void refuse_far_row(std::size_t row, const PlaceOptions& options) {
  io::fail(
      "new {} lies too far from the fitted rows for one map to hold both; correct or remove it",
      name_place("row", row, options.row_names));
}

void require_near_enough(std::span<const Neighbor> nearest, std::size_t row,
                         const PlaceOptions& options) {
  // Distances are near 1 among the fitted rows, and their squares must fit in a float.
  constexpr double kFarthest = 1e15;
  if (nearest.empty() || nearest.back().distance > kFarthest) refuse_far_row(row, options);
}

void settle(const NewRow& row, const Placer& placer, const Matrix& map,
            std::span<double> position) {
  if (is_fitted_row(row.nearest)) {
    std::ranges::copy(map.row(row.nearest[0].row), position.begin());
  } else {
    placer.place(row, position);
  }
}

/// Places the rows without a look at most of the fitted ones. False where that cannot be done, or
/// would save little.
bool place_by_index(const ModelState& model, const DataView& prepared, const PlaceOptions& options,
                    Matrix& positions, std::span<double> gaps, Run& run) {
  const Matrix& map = model.info().map.coordinates;
  if (map.rows <= thresholds().exact_rows) return false;
  const Placer& placer = model.placer(run);
  if (placer.measures_every_row()) return false;
  const auto queries = model.rows(run).queries_for(prepared, options.row_names, run);
  if (!queries) return false;
  const IvfIndex& index = model.index(run);
  const Chunks chunks{positions.rows, 1024};
  run.parallel_stage("Placing", chunks.count(), [&](std::size_t chunk, std::size_t) {
    const std::vector<Index> rows = index_range(chunks.begin(chunk), chunks.end(chunk));
    const auto nearest = index.nearest(*queries, rows, placer.neighbors_needed());
    for (std::size_t i = 0; i < rows.size(); ++i) require_near_enough(nearest[i], rows[i], options);
    // Rows that land side by side read the same fitted rows, which are then still in the cache.
    std::vector<Index> order = index_range(0, rows.size());
    std::ranges::sort(order, {}, [&](Index i) { return map(nearest[i][0].row, 0); });
    for (const Index i : order) {
      const auto measure = [&](std::span<const Index> to, float* out) {
        queries->list(rows[i], to, out);
      };
      settle({measure, nearest[i]}, placer, map, positions.row(rows[i]));
      gaps[rows[i]] = nearest[i][0].distance;
    }
  });
  return true;
}

/// Takes each new row through its distances to all fitted rows, which give both its position and
/// its scores.
class FullScan {
 public:
  /// Without a `placer`, the positions are in `result` already.
  FullScan(const ModelState& model, const Placer* placer, const PlaceOptions& options,
           Placement& result, std::span<double> gaps, Run& run)
      : model_(model),
        map_(model.info().map.coordinates),
        placer_(placer),
        options_(options),
        result_(result),
        gaps_(gaps),
        run_(run),
        columns_(index_range(0, round_up(map_.rows, kernels::kStrip))),
        scorers_(run) {
    if (!options.score) return;
    const std::size_t count = result.coordinates.rows;
    result.trustworthiness = result.continuity = result.remoteness = std::vector<double>(count);
    result.nearest.resize(count);
    map_columns_ = &model.map_columns();
    wide_gap_ = model.wide_gap(run);
  }

  void scan(const DataView& prepared) {
    const auto columns = model_.rows(run_).columns_for(prepared, options_.row_names, run_);
    const std::size_t width = columns_.size();
    const std::size_t stride = width + kWidestVector;
    const Chunks chunks{row_count(prepared), RowScan::kRowsAtOnce};
    PerWorker<FloatBuffer> tiles(run_);
    run_.parallel_stage("Placing", chunks.count(), [&](std::size_t chunk, std::size_t worker) {
      const std::vector<Index> rows = index_range(chunks.begin(chunk), chunks.end(chunk));
      float* tile = tiles.get(worker, chunks.length(0) * stride, kUnknown).data();
      columns->tile(rows, 0, width, tile, stride);
      for (const Index row : rows) {
        visit(row, {tile, map_.rows}, worker);
        tile += stride;
      }
    });
  }

 private:
  /// `distances` is padded as `columns_` is.
  std::vector<Neighbor> nearest_of(std::span<const float> distances) const {
    const std::size_t wanted = placer_ != nullptr ? placer_->neighbors_needed() : 1;
    NearestSoFar nearest(1, std::min(wanted, map_.rows));
    kernels::offer(nearest.list(0), {distances.data(), columns_.size()}, columns_.data());
    return nearest.of(0);
  }

  void visit(Index row, std::span<const float> distances, std::size_t worker) {
    const std::vector<Neighbor> nearest = nearest_of(distances);
    require_near_enough(nearest, row, options_);

    const std::span<double> position = result_.coordinates.row(row);
    const auto measure = [&](std::span<const Index> to, float* out) {
      for (const Index other : to) *out++ = distances[other];
    };
    if (placer_ != nullptr) settle({measure, nearest}, *placer_, map_, position);
    gaps_[row] = nearest[0].distance;
    if (!options_.score) return;
    result_.nearest[row] = nearest[0].row;
    result_.remoteness[row] = nearest[0].distance / wide_gap_;
    const FitScores scores =
        scorers_.get(worker, *map_columns_, static_cast<std::size_t>(result_.k))
            .score(distances, position);
    result_.trustworthiness[row] = scores.trustworthiness;
    result_.continuity[row] = scores.continuity;
  }

  const ModelState& model_;
  const Matrix& map_;
  const Placer* placer_;
  const PlaceOptions& options_;
  Placement& result_;
  std::span<double> gaps_;
  Run& run_;
  std::vector<Index> columns_;
  PerWorker<FitScorer> scorers_;
  const MapColumns* map_columns_ = nullptr;
  double wide_gap_ = 1;
};

}  // namespace

Placement place(const Model& model, const DataView& rows, const PlaceOptions& options,
                const RunOptions& run) {
  const ModelState& state = model.state();
  const Matrix& map = model.info().map.coordinates;
  Placement result{.k = static_cast<int>(choose_scoring_k(options, map.rows)),
                   .summary = describe_placing(state.archive().one<std::string>("placing"))};
  Run work(run);
  work.begin("Preparing");
  const PreparedRows prepared = prepare_new_rows(state, rows, options, result.notes, work);
  const DataView& view = prepared.values.view;

  const Basis* basis = state.basis(work);
  result.coordinates =
      basis != nullptr ? project(view, *basis, work) : Matrix(row_count(rows), map.cols);
  std::vector<double> gaps(row_count(rows), kUnknown);
  const bool placed =
      basis != nullptr || place_by_index(state, view, options, result.coordinates, gaps, work);
  const bool scans = !placed || options.score;
  if (scans) {
    FullScan(state, placed ? nullptr : &state.placer(work), options, result, gaps, work).scan(view);
  }
  for (std::size_t at = 0; at < result.coordinates.values.size(); ++at) {
    if (!std::isfinite(result.coordinates.values[at])) refuse_far_row(at / map.cols, options);
  }
  judge_familiarity(state, prepared, {std::move(gaps), scans}, options, result, work);
  return result;
}

}  // namespace truemap
