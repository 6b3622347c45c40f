#include "core/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace truemap::reference {
namespace {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double middle(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<double> upper_triangle(const Matrix& matrix) {
  std::vector<double> values;
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = i + 1; j < matrix.rows; ++j) values.push_back(matrix(i, j));
  }
  return values;
}

std::vector<double> mean_ranks(std::vector<double> values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  for (double& value : values) {
    const auto equal = std::ranges::equal_range(sorted, value);
    value = static_cast<double>((equal.begin() - sorted.begin()) + (equal.end() - sorted.begin()));
  }
  return values;
}

void calibrate(const Matrix& d, const Matrix& e, const Matrix& data_ranks, Diagnosis& found) {
  std::vector<double> radii;
  std::vector<double> ratios;
  for (std::size_t at = 0; at < d.values.size(); ++at) {
    if (d.values[at] == 0 || data_ranks.values[at] > found.k) continue;
    if (data_ranks.values[at] == found.k) radii.push_back(d.values[at]);
    if (e.values[at] > 0) ratios.push_back(d.values[at] / e.values[at]);
  }
  found.sigma = middle(radii);
  found.scale = ratios.empty() ? 1 : middle(ratios);
}

void add_pressures(std::span<const double> d, std::span<const double> e, Diagnosis& found) {
  double tear = 0;
  double fold = 0;
  double either = 0;
  for (std::size_t j = 0; j < d.size(); ++j) {
    const double scaled = e[j] * found.scale;
    const double strain = (d[j] - scaled) * (d[j] - scaled);
    if (d[j] < found.sigma) tear += strain;
    if (scaled < found.sigma) fold += strain;
    if (std::min(d[j], scaled) < found.sigma) either += strain;
  }
  found.points.tear_pressure.push_back(tear);
  found.points.false_neighbor_pressure.push_back(fold);
  found.points.pressure.push_back(either);
  found.tear_stress += tear;
  found.false_neighbor_stress += fold;
}

double best_sammon_stress(const Matrix& d, Matrix e) {
  double sum = 0;
  double squares = 0;
  for (std::size_t at = 0; at < d.values.size(); ++at) {
    if (d.values[at] == 0) continue;
    sum += e.values[at];
    squares += e.values[at] * e.values[at] / d.values[at];
  }
  for (double& value : e.values) value *= squares > 0 ? sum / squares : 1;
  return sammon_stress(d, e);
}

}  // namespace

double distance(std::span<const double> a, std::span<const double> b, Metric metric) {
  const auto sum = [&](auto term) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), term);
  };
  const auto gap = [](double x, double y) { return std::abs(x - y); };
  const double a0 = metric == Metric::Correlation ? mean(a) : 0;
  const double b0 = metric == Metric::Correlation ? mean(b) : 0;
  switch (metric) {
    case Metric::Euclidean:
      return std::sqrt(sum([](double x, double y) { return (x - y) * (x - y); }));
    case Metric::Manhattan:
      return sum(gap);
    case Metric::Hamming:
      return sum(std::not_equal_to()) / static_cast<double>(a.size());
    case Metric::Jaccard:
      return sum([](double x, double y) { return (x != 0) != (y != 0); }) /
             sum([](double x, double y) { return x != 0 || y != 0; });
    case Metric::BrayCurtis:
      return sum(gap) / sum(std::plus());
    default:
      return 1 - sum([&](double x, double y) { return (x - a0) * (y - b0); }) /
                     std::sqrt(sum([&](double x, double) { return (x - a0) * (x - a0); }) *
                               sum([&](double, double y) { return (y - b0) * (y - b0); }));
  }
}

Matrix ranks(const Matrix& distances) {
  Matrix result(distances.rows, distances.rows);
  for (std::size_t i = 0; i < distances.rows; ++i) {
    std::vector<std::pair<double, std::size_t>> others;
    for (std::size_t j = 0; j < distances.rows; ++j) {
      if (j != i) others.emplace_back(distances(i, j), j);
    }
    std::ranges::sort(others);
    double rank = 0;
    for (const auto& other : others) result(i, other.second) = ++rank;
  }
  return result;
}

Diagnosis diagnose(const Matrix& d, const Matrix& e, int k) {
  const Matrix data_ranks = ranks(d);
  const Matrix map_ranks = ranks(e);
  const auto n = static_cast<double>(d.rows);
  const double g = k < n / 2 ? n * k * (2 * n - 3 * k - 1) : n * (n - k) * (n - k - 1);
  Diagnosis found{.k = k};
  calibrate(d, e, data_ranks, found);
  for (std::size_t i = 0; i < d.rows; ++i) {
    double intrusion = 0;
    double extrusion = 0;
    for (std::size_t j = 0; j < d.rows; ++j) {
      if (j == i) continue;
      if (map_ranks(i, j) <= k) intrusion += std::max(0.0, data_ranks(i, j) - k);
      if (data_ranks(i, j) <= k) extrusion += std::max(0.0, map_ranks(i, j) - k);
      if (std::max(data_ranks(i, j), map_ranks(i, j)) <= k) found.neighbors_kept += 1 / (n * k);
    }
    found.points.trustworthiness.push_back(1 - 2 * n / g * intrusion);
    found.points.continuity.push_back(1 - 2 * n / g * extrusion);
    add_pressures(d.row(i), e.row(i), found);
  }
  found.trustworthiness = mean(found.points.trustworthiness);
  found.continuity = mean(found.points.continuity);
  found.r_nx = ((n - 1) * found.neighbors_kept - k) / (n - 1 - k);
  found.sammon_stress = best_sammon_stress(d, e);
  found.distance_spearman = 1 - distance(mean_ranks(upper_triangle(d)),
                                         mean_ranks(upper_triangle(e)), Metric::Correlation);
  return found;
}

std::vector<double> spacings(Matrix distances) {
  std::vector<double> found;
  for (std::size_t row = 0; row < distances.rows; ++row) {
    std::ranges::sort(distances.row(row));
    found.push_back(distances(row, 12));
  }
  return found;
}

double sammon_stress(const Matrix& d, const Matrix& e) {
  double stress = 0;
  double sum = 0;
  for (std::size_t at = 0; at < d.values.size(); ++at) {
    if (d.values[at] > 0) stress += std::pow(d.values[at] - e.values[at], 2) / d.values[at];
    sum += d.values[at];
  }
  return stress / sum;
}

}  // namespace truemap::reference
