// viewer_pages FOLDER: writes a page for each metric and form of data, each beside what the library
// says of one point, and a page of estimates.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <fstream>
#include <limits>
#include <random>

#include "truemap/inspect.hpp"
#include "truemap/report.hpp"

namespace truemap {
namespace {

constexpr std::size_t kRows = 36;
constexpr std::size_t kPoint = 14;
constexpr int kK = 5;

// About one value in `spread` is other than zero. Ties abound, as they do in counts.
Matrix counts(std::size_t columns, unsigned spread, double unit = 1) {
  std::mt19937 random(spread);
  Matrix rows(kRows, columns);
  for (double& value : rows.values) {
    if (random() % spread == 0) value = unit * static_cast<double>(1 + random() % 4);
  }
  for (std::size_t row = 0; row < kRows; ++row) rows(row, row % columns) = 5 * unit;
  return rows;
}

Matrix with_missing_pairs(const Data& data) {
  Matrix square(kRows, kRows);
  for (std::size_t a = 0; a < kRows; ++a) {
    for (std::size_t b = 0; b < kRows; ++b) {
      const bool missing = a != b && (a + b) % 7 == 0;
      square(a, b) = missing ? std::numeric_limits<double>::quiet_NaN() : data.distance(a, b);
    }
  }
  return square;
}

Matrix grid() {
  constexpr std::size_t kSide = 6;
  Matrix map(kRows, 2);
  for (std::size_t row = 0; row < kRows; ++row) {
    const std::size_t line = row / kSide;
    map(row, 0) = static_cast<double>(row % kSide);
    map(row, 1) = static_cast<double>(line);
  }
  return map;
}

std::vector<std::vector<Index>> triples(const std::vector<RankedPoint>& points) {
  std::vector<std::vector<Index>> listed;
  listed.reserve(points.size());
  for (const auto& [row, data_rank, map_rank] : points)
    listed.push_back({row, data_rank, map_rank});
  return listed;
}

void write_case(const std::string& stem, const Matrix& rows, Metric metric,
                std::optional<int> geodesic = {}) {
  const Data data(rows.view(), {.metric = metric, .geodesic = geodesic});
  const std::vector<ReportMap> maps{{"grid", grid()}};
  std::ofstream(stem + ".html") << make_report(data, maps, {}, {.check = {.k = kK}});

  const Neighborhood around = neighborhood(data, maps[0].coordinates, kPoint, kK);
  std::ofstream(stem + ".json") << fmt::format(
      R"({{"point": {}, "k": {}, "distances": ["{}"], "inData": {}, "inMap": {}}})", kPoint, kK,
      fmt::join(around.distances, R"(", ")"), triples(around.true_neighbors),
      triples(around.map_neighbors));
}

void write_estimates(const std::string& path, const Data& data) {
  Diagnosis found = check(data, grid(), {.k = kK, .keep_neighbors = true});
  found.estimated = true;
  found.intervals = {{"trustworthiness", {0.41, 0.62}}, {"neighbors_kept", {0.1, 0.2}}};
  const std::vector<ReportMap> maps{{"grid", grid(), found}};
  std::ofstream(path) << make_report(data, maps);
}

void write_pages(const std::string& folder) {
  for (const Metric metric :
       {Metric::Euclidean, Metric::Manhattan, Metric::Cosine, Metric::Correlation, Metric::Jaccard,
        Metric::Hamming, Metric::BrayCurtis}) {
    const std::string stem = fmt::format("{}/{}", folder, name_of(metric));
    write_case(stem + "-dense", counts(10, 2, 0.1), metric);
    write_case(stem + "-sparse", counts(2000, 100), metric);
  }
  const Matrix rows = counts(10, 2);
  const Data data(rows.view());
  write_case(folder + "/precomputed-missing", with_missing_pairs(data), Metric::Precomputed);
  write_case(folder + "/euclidean-huge", counts(10, 2, 1e100), Metric::Euclidean);
  write_case(folder + "/geodesic", rows, Metric::Euclidean, 3);
  write_estimates(folder + "/estimates.html", data);
}

}  // namespace
}  // namespace truemap

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  truemap::write_pages(argv[1]);
}
