// Chooses the sketch of wide rows by a trial on a sample: the narrowest projection that finds its
// neighbours, or else all columns, in either case as bytes.

#include "space/sketch.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "space/byte_sketch.hpp"
#include "space/float_sums.hpp"
#include "space/leading_axes.hpp"
#include "space/subset.hpp"

namespace truemap {
namespace {

/// The first few points of a sample, whose neighbours in it try a sketch.
constexpr std::size_t kTriedRows = kernels::kStrip;

/// From each point in turn to the probes.
std::vector<float> distances_to_probes(const Distances& distances, Run& run) {
  std::vector<float> found(distances.size() * kTriedRows);
  const auto probes = distances.columns(index_range(0, std::min(kTriedRows, distances.size())));
  const Chunks chunks{distances.size(), 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    probes->tile(index_range(chunks.begin(chunk), chunks.end(chunk)), 0, kTriedRows,
                 &found[chunks.begin(chunk) * kTriedRows], kTriedRows);
  });
  return found;
}

/// How many others a probe is close to, on average. Twins do not count, as callers set them aside.
double mean_close_pairs(const ByteSketch& sketch, std::span<const float> truth) {
  double close = 0;
  for (Index at = 0; at < truth.size(); ++at) {
    const bool counts = truth[at] > 0 && truth[at] < kUnknown;
    close += counts && sketch.doubts(at / kTriedRows, at % kTriedRows, truth[at]) ? 1 : 0;
  }
  return close / kTriedRows;
}

/// The share of the probes' nearest that a list made by the `rough` distances holds.
double share_found(std::span<const float> truth, std::span<const float> rough) {
  const std::size_t size = truth.size() / kTriedRows;
  const std::size_t k = std::min<std::size_t>(kDefaultNeighbors + 1, size);
  // Fewer to spare than a search has, as neighbours are harder to tell apart among all rows.
  const std::size_t listed = std::min(k + 2, size);
  std::vector<std::pair<float, float>> pairs(size);
  double found = 0;
  for (std::size_t probe = 0; probe < kTriedRows; ++probe) {
    for (std::size_t i = 0; i < size; ++i) {
      pairs[i] = {truth[i * kTriedRows + probe], rough[i * kTriedRows + probe]};
    }
    std::ranges::partial_sort(pairs, pairs.begin() + std::ssize(std::span(pairs).first(k)));
    const float last = pairs[k - 1].first;
    const std::span list = std::span(pairs).first(listed);
    std::ranges::partial_sort(pairs, pairs.begin() + std::ssize(list), {},
                              &std::pair<float, float>::second);
    const auto hits = std::ranges::count_if(list, [&](auto pair) { return pair.first <= last; });
    found += std::min(static_cast<double>(hits) / static_cast<double>(k), 1.0);
  }
  return found / kTriedRows;
}

/// Tries sketches of a random sample of the points.
class SketchTrial {
 public:
  SketchTrial(const Distances& full, std::span<const Index> sample, bool root, Run& run)
      : sample_(full, sample),
        stands_for_(static_cast<double>(full.size()) / static_cast<double>(sample.size())),
        root_(root),
        truth_(distances_to_probes(sample_, run)) {}

  bool passes(RoundedRows rounded, double least_found, Run& run) const {
    // A point meets some thousands of others, and a close pair costs as much as twenty others save.
    constexpr double kMostClose = 100;
    const ByteSketch sketch(sample_, std::move(rounded), root_);
    return mean_close_pairs(sketch, truth_) * stands_for_ <= kMostClose &&
           share_found(truth_, distances_to_probes(sketch, run)) >= least_found;
  }

 private:
  Subset sample_;
  double stands_for_;
  bool root_;
  std::vector<float> truth_;
};

/// Calls `visit(place, centered)` for chunks of the chosen rows, each with its first row's place.
template <class Visit>
void for_centered_chunks(const LeadingAxes& axes, std::span<const Index> chosen, Run& run,
                         Visit visit) {
  const Chunks chunks{chosen.size(), 252};
  PerWorker<FloatBuffer> rooms(run);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    FloatBuffer& room = rooms.get(worker, chunks.size * axes.width());
    visit(chunks.begin(chunk), axes.centered(chunks.of(chosen, chunk), room));
  });
}

std::span<const float> row_in(const kernels::FloatFactor& rows, std::size_t row) {
  return {rows.values + row * rows.row_step, rows.cols};
}

RoundedRows round_whole(const LeadingAxes& axes, std::span<const Index> chosen, Run& run) {
  RoundedRows rounded(chosen.size(), axes.width());
  for_centered_chunks(axes, chosen, run, [&](std::size_t place, const kernels::FloatFactor& rows) {
    for (std::size_t r = 0; r < rows.rows; ++r) rounded.set(place + r, row_in(rows, r), 0);
  });
  return rounded;
}

RoundedRows round_projected(const LeadingAxes& axes, std::span<const Index> chosen, Run& run) {
  const std::size_t count = axes.count();
  RoundedRows rounded(chosen.size(), count);
  for_centered_chunks(axes, chosen, run, [&](std::size_t place, const kernels::FloatFactor& rows) {
    std::vector<float> scores(rows.rows * count);
    axes.project(rows, 0, scores.data(), count);
    for (std::size_t r = 0; r < rows.rows; ++r) {
      rounded.set(place + r, std::span(scores).subspan(r * count, count),
                  float_dot(row_in(rows, r), row_in(rows, r)));
    }
  });
  rounded.doubt_unusual_rests();
  return rounded;
}

/// The coordinates of some rows, on axes that grow in number.
class GrowingScores {
 public:
  GrowingScores(std::span<const Index> chosen, std::size_t most_axes)
      : chosen_(chosen),
        stride_(most_axes),
        scores_(chosen.size() * most_axes, 0),
        squares_(chosen.size()) {}

  /// Returns the mean share of a row's squared length that the axes now hold.
  double catch_up(const LeadingAxes& axes, Run& run) {
    for_centered_chunks(axes, chosen_, run,
                        [&](std::size_t place, const kernels::FloatFactor& rows) {
                          axes.project(rows, count_, &scores_[place * stride_ + count_], stride_);
                          for (std::size_t r = 0; count_ == 0 && r < rows.rows; ++r) {
                            squares_[place + r] = float_dot(row_in(rows, r), row_in(rows, r));
                          }
                        });
    count_ = axes.count();
    double shares = 0;
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      shares += squares_[i] > 0 ? float_dot(of(i), of(i)) / squares_[i] : 1;
    }
    return shares / static_cast<double>(chosen_.size());
  }

  RoundedRows rounded() const {
    RoundedRows rows(chosen_.size(), count_);
    for (std::size_t i = 0; i < chosen_.size(); ++i) rows.set(i, of(i), squares_[i]);
    return rows;
  }

 private:
  std::span<const float> of(std::size_t i) const { return {scores_.data() + i * stride_, count_}; }

  std::span<const Index> chosen_;
  std::size_t stride_;
  std::size_t count_ = 0;
  FloatBuffer scores_;
  std::vector<float> squares_;
};

/// Adds axes until they pass the trial, or it is plain that too many would be needed.
bool find_enough_axes(LeadingAxes& axes, std::span<const Index> sample, const SketchTrial& trial,
                      Run& run) {
  constexpr std::size_t kMostAxes = 768;
  // Axes that hold less are not worth a trial.
  constexpr double kLeastHeld = 0.85;
  // Stricter than for all columns, where the only other way is three times as slow.
  constexpr double kLeastFound = 0.975;
  const std::size_t steps = std::min(kMostAxes, axes.width() / 2) / LeadingAxes::kStep;
  GrowingScores scores(sample, steps * LeadingAxes::kStep);
  double held = 0;
  for (std::size_t left = steps; left-- > 0;) {
    axes.add_axes();
    const double before = std::exchange(held, scores.catch_up(axes, run));
    if (held >= kLeastHeld && trial.passes(scores.rounded(), kLeastFound, run)) return true;
    // What is left may be alike in all directions, as noise is.
    const double by_chance = (1 - before) * LeadingAxes::kStep /
                             static_cast<double>(axes.width() - axes.count() + LeadingAxes::kStep);
    const double gain = held - before;
    if (gain < 1.2 * by_chance || held + gain * static_cast<double>(left) < kLeastHeld) break;
  }
  return false;
}

std::shared_ptr<const Distances> make_sketch(const Distances& full, bool root,
                                             const kernels::PointRows& rows, Run& run) {
  constexpr std::size_t kInTrial = 8192;
  constexpr std::size_t kForAxes = 4096;
  constexpr double kLeastFound = 0.93;
  const std::vector<Index> shuffled = Random(0).permutation(full.size());
  const auto sample = std::span(shuffled).first(std::min(kInTrial, full.size()));
  const SketchTrial trial(full, sample, root, run);
  LeadingAxes axes(rows, std::span(shuffled).last(std::min(kForAxes, full.size() / 2)));
  const std::vector<Index> all = index_range(0, full.size());
  if (find_enough_axes(axes, sample, trial, run)) {
    return std::make_shared<ByteSketch>(full, round_projected(axes, all, run), root);
  }
  if (!trial.passes(round_whole(axes, sample, run), kLeastFound, run)) return nullptr;
  return std::make_shared<ByteSketch>(full, round_whole(axes, all, run), root);
}

}  // namespace

std::shared_ptr<const Distances> SketchCache::get(const Distances& distances,
                                                  const kernels::Formula& formula,
                                                  const kernels::PointRows& rows, Run& run) {
  constexpr std::size_t kFewestColumns = 96;
  if (formula.term != kernels::Term::Square || rows.features < kFewestColumns ||
      distances.size() <= thresholds().exact_rows) {
    return nullptr;
  }
  if (const std::scoped_lock lock(mutex_); made_) return *made_;
  // Made outside the lock, so that a caller who waits for another can still be cancelled.
  auto sketch = make_sketch(distances, formula.finish == kernels::Finish::Root, rows, run);
  const std::scoped_lock lock(mutex_);
  if (!made_) made_ = std::move(sketch);
  return *made_;
}

std::shared_ptr<const Distances> sketch_or_same(const Distances& distances, Run& run) {
  if (auto sketch = distances.sketch(run)) return sketch;
  return {std::shared_ptr<void>(), &distances};
}

}  // namespace truemap
