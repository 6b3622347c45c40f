#include "data/provenance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <compare>
#include <vector>

#include "base/statistics.hpp"
#include "space/values.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// Single precision leaves 1e-6, and more in the dot-product form of fast searches. One component
/// too many among 30 makes 1e-1.
constexpr double kMatchingError = 1e-3;
/// Below this, rounding alone tells two measures apart.
constexpr double kExactError = 1e-5;
/// Rows that nearly coincide have lengths that are all rounding, so the worst are left out.
constexpr double kShareJudged = 0.9;

struct GraphLink {
  double length;
  std::size_t to;
  std::size_t from;

  auto operator<=>(const GraphLink&) const = default;
};

void require_graph_of(std::size_t rows, const DataView& graph) {
  require_well_formed(graph);
  if (row_count(graph) == rows && column_count(graph) == rows) return;
  throw InputError(fmt::format("the neighbour graph is {} by {}, but there are {} rows",
                               row_count(graph), column_count(graph), rows));
}

/// The `each` shortest links of up to `rows` evenly spread rows. A graph of a subset has rows
/// without links, which are passed over.
std::vector<GraphLink> sample_links(const DataView& graph, std::size_t rows, std::size_t each) {
  const std::size_t size = row_count(graph);
  const std::size_t stretches = std::min(size, rows);
  std::vector<GraphLink> sample;
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    std::vector<GraphLink> links;
    const std::size_t end = (stretch + 1) * size / stretches;
    for (std::size_t row = stretch * size / stretches; row < end && links.empty(); ++row) {
      for_each_cell(graph, row, [&](std::size_t other, double length) {
        if (other != row && length > 0 && std::isfinite(length))
          links.push_back({length, other, row});
      });
    }
    std::ranges::sort(links);
    links.resize(std::min(links.size(), each));
    sample.insert(sample.end(), links.begin(), links.end());
  }
  return sample;
}

/// The two rows of each link, one after the other.
SparseMatrix ends_of(const std::vector<GraphLink>& links, const DataView& rows,
                     std::size_t columns) {
  SparseMatrix ends{.rows = 2 * links.size(), .cols = columns};
  for (const GraphLink& link : links) {
    for (const std::size_t row : {link.from, link.to}) {
      for_each_cell(rows, row, [&](std::size_t column, double value) {
        if (column >= columns || value == 0) return;
        ends.columns.push_back(static_cast<std::int32_t>(column));
        ends.values.push_back(value);
      });
      ends.row_starts.push_back(static_cast<std::int64_t>(ends.values.size()));
    }
  }
  return ends;
}

/// What a search may store for a distance beside the distance itself: Faiss and hnswlib square the
/// Euclidean one, and Annoy gives the chord for the cosine one.
double other_length(double distance, Metric metric) {
  if (metric == Metric::Euclidean) return distance * distance;
  return metric == Metric::Cosine ? std::sqrt(2 * distance) : distance;
}

/// The relative error that most links stay below. Infinite where the measure is undefined.
double length_error(const std::vector<GraphLink>& links, const DataView& rows,
                    const Measure& measure) {
  const SparseMatrix ends = ends_of(links, rows, measure.columns);
  std::vector<double> plain;
  std::vector<double> other;
  try {
    const Data data(ends.view(), {.metric = measure.metric}, {.threads = 1});
    for (std::size_t i = 0; i < links.size(); ++i) {
      const double distance = data.distance(2 * i, 2 * i + 1);
      plain.push_back(std::abs(distance / links[i].length - 1));
      other.push_back(std::abs(other_length(distance, measure.metric) / links[i].length - 1));
    }
  } catch (const InputError&) {
    return HUGE_VAL;
  }
  return std::min(quantile(plain, kShareJudged), quantile(other, kShareJudged));
}

std::vector<std::size_t> counts_to_try(std::size_t expected, std::size_t columns, bool others) {
  // People take tens of components, and the search costs the square of this.
  constexpr std::size_t kMostComponents = 200;
  std::vector<std::size_t> counts{std::min(expected, columns)};
  if (!others) return counts;
  counts.push_back(columns);
  for (std::size_t count = 1; count <= std::min(columns, kMostComponents); ++count)
    counts.push_back(count);
  return counts;
}

double squared_gap(const Matrix& map, std::size_t first, std::size_t second) {
  double sum = 0;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    const double step = map(first, axis) - map(second, axis);
    sum += step * step;
  }
  return sum;
}

}  // namespace

std::optional<Measure> measure_behind(const DataView& graph, const DataView& rows,
                                      const Measure& expected, bool other_counts,
                                      bool other_metrics, const RunOptions& run) {
  constexpr std::size_t kRowsLookedAt = 50;
  require_well_formed(rows);
  require_graph_of(row_count(rows), graph);
  Run work(run);
  const std::vector<GraphLink> links = sample_links(graph, kRowsLookedAt, 2);
  std::vector<Metric> metrics{expected.metric};
  for (const Metric metric :
       {Metric::Euclidean, Metric::Cosine, Metric::Correlation, Metric::Manhattan}) {
    if (other_metrics && metric != expected.metric) metrics.push_back(metric);
  }
  for (const Metric metric : metrics) {
    std::optional<Measure> best;
    double least = kMatchingError;
    for (const std::size_t count :
         counts_to_try(expected.columns, column_count(rows), other_counts)) {
      work.poll();
      const double error = length_error(links, rows, {count, metric});
      if (error >= least) continue;
      best = Measure{count, metric};
      least = error;
      if (error < kExactError) break;
    }
    if (best) return best;
  }
  return std::nullopt;
}

double link_rank(const DataView& graph, const Matrix& map, const RunOptions& run) {
  constexpr std::size_t kRowsLookedAt = 300;
  // The same few for any graph, so that one of more neighbours is at no disadvantage.
  constexpr std::size_t kLinksOfEach = 4;
  require_graph_of(map.rows, graph);
  const std::vector<GraphLink> links = sample_links(graph, kRowsLookedAt, kLinksOfEach);
  if (links.empty()) return HUGE_VAL;
  std::vector<double> ranks(links.size(), 1);
  Run(run).parallel_for(links.size(), [&](std::size_t i, std::size_t) {
    const double length = squared_gap(map, links[i].from, links[i].to);
    std::size_t nearer = 0;
    for (std::size_t other = 0; other < map.rows; ++other) {
      nearer += other != links[i].from && squared_gap(map, links[i].from, other) < length ? 1 : 0;
    }
    ranks[i] += static_cast<double>(nearer);
  });
  double sum = 0;
  for (const double rank : ranks) sum += std::log(rank);
  return std::exp(sum / static_cast<double>(ranks.size()));
}

bool is_projection(const Matrix& scores, const DataView& rows, const Matrix& loadings) {
  constexpr std::size_t kRowsLookedAt = 50;
  // A randomised solver's scores miss the exact product by a few hundredths, and those of rows that
  // were scaled or logged since by several tenths.
  constexpr double kLargestError = 0.1;
  require_well_formed(rows);
  if (row_count(rows) != scores.rows || column_count(rows) != loadings.rows) return false;
  const std::size_t axes = std::min(scores.cols, loadings.cols);
  const std::size_t count = std::min(scores.rows, kRowsLookedAt);
  double missed = 0;
  double whole = 0;
  // Steps between rows, in which the shift cancels.
  for (std::size_t i = 1; i < count; ++i) {
    const std::size_t from = (i - 1) * scores.rows / count;
    const std::size_t to = i * scores.rows / count;
    std::vector<double> step(axes);
    for (const std::size_t row : {from, to}) {
      for_each_cell(rows, row, [&](std::size_t column, double value) {
        for (std::size_t axis = 0; axis < axes; ++axis)
          step[axis] += (row == to ? value : -value) * loadings(column, axis);
      });
    }
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const double expected = scores(to, axis) - scores(from, axis);
      missed += (step[axis] - expected) * (step[axis] - expected);
      whole += expected * expected;
    }
  }
  return missed <= kLargestError * kLargestError * whole;
}

}  // namespace truemap
