// report_pages ROWS PAGE: writes the report of a made-up data set, for bench/report.mjs to open.
// Past 100,000 rows the diagnosis is made up too, with ranks as varied as real ones.
#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <random>
#include <string>

#include "truemap/report.hpp"

namespace truemap {
namespace {

constexpr std::size_t kColumns = 12;
constexpr std::size_t kClusters = 20;
constexpr std::size_t kMaxCheckedRows = 100'000;

Diagnosis made_up_diagnosis(std::size_t rows, std::mt19937& random) {
  Diagnosis found{.k = kDefaultK, .sigma = 1, .trustworthiness = 0.98, .continuity = 0.98};
  found.estimated = true;
  std::exponential_distribution<double> fault(50);
  PointScores& points = found.points;
  for (std::size_t row = 0; row < rows; ++row) {
    for (auto* scores : {&points.trustworthiness, &points.continuity}) {
      scores->push_back(1 - fault(random));
    }
    for (auto* pressures :
         {&points.false_neighbor_pressure, &points.tear_pressure, &points.pressure}) {
      pressures->push_back(fault(random));
    }
    const auto other = [&] { return static_cast<Index>(random() % rows); };
    for (Index rank = 1; rank <= kDefaultK; ++rank) {
      found.true_neighbors.push_back({other(), rank, 1 + other() / 25});
      found.map_neighbors.push_back({other(), 1 + other() / 25, rank});
    }
  }
  return found;
}

std::string page_of(std::size_t rows) {
  std::mt19937 random(static_cast<unsigned>(rows));
  std::normal_distribution<float> normal;
  std::vector<float> centers(kClusters * kColumns);
  for (float& center : centers) center = 5 * normal(random);

  std::vector<float> values;
  std::vector<ReportMap> maps{{"First two columns", Matrix(rows, 2)}};
  Annotations annotations{.labels = {{"cluster", {}}}};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t cluster = random() % kClusters;
    for (std::size_t column = 0; column < kColumns; ++column) {
      values.push_back(centers[cluster * kColumns + column] + normal(random));
      if (column < 2) maps[0].coordinates(row, column) = values.back();
    }
    annotations.ids.push_back(fmt::format("cell-{}", row));
    annotations.labels[0].values.push_back(std::to_string(cluster));
  }

  const Data data(MatrixView<float>{values, rows, kColumns});
  maps[0].diagnosis = rows > kMaxCheckedRows
                          ? made_up_diagnosis(rows, random)
                          : check(data, maps[0].coordinates, {.keep_neighbors = true});
  // The yardstick adds only three numbers to a page, so a second check is spared.
  return make_report(data, maps, annotations, {.yardstick = maps[0].diagnosis});
}

}  // namespace
}  // namespace truemap

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ofstream(argv[2]) << truemap::page_of(std::stoul(argv[1]));
}
