#include "base/statistics.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/vectors.hpp"

namespace truemap {
namespace {

std::vector<double> centered_ranks(std::span<const double> values) {
  std::vector<std::pair<double, std::size_t>> order(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) order[i] = {values[i], i};
  boost::sort::pdqsort_branchless(order.begin(), order.end(),
                                  [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<double> ranks(values.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && order[end].first == order[begin].first) ++end;
    const double rank = (static_cast<double>(begin + end) - static_cast<double>(order.size())) / 2;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i].second] = rank;
  }
  return ranks;
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

double median(std::vector<double> values, double if_empty) {
  if (values.empty()) return if_empty;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  if (values.size() % 2 == 1) return *middle;
  return std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

double spearman(std::span<const double> first, std::span<const double> second, Run& run) {
  std::vector<double> a;
  std::vector<double> b;
  run.parallel_for(2, [&](std::size_t side, std::size_t) {
    (side == 0 ? a : b) = centered_ranks(side == 0 ? first : second);
  });
  const double spread = std::sqrt(dot(a, a) * dot(b, b));
  return spread > 0 ? dot(a, b) / spread : 0;
}

std::vector<Index> index_range(std::size_t begin, std::size_t end) {
  std::vector<Index> range(end - begin);
  std::iota(range.begin(), range.end(), static_cast<Index>(begin));
  return range;
}

}  // namespace truemap
