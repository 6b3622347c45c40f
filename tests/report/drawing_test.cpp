#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/random.hpp"
#include "report/cells.hpp"
#include "report/chart.hpp"
#include "report/labels.hpp"
#include "report/map_panel.hpp"
#include "truemap/generate.hpp"
#include "truemap/plot.hpp"

namespace truemap::svg {
namespace {

constexpr Box kBounds{0, 0, 500, 500};

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

double area(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point next = polygon[(i + 1) % polygon.size()];
    twice += polygon[i].x * next.y - next.x * polygon[i].y;
  }
  return std::abs(twice) / 2;
}

TEST(Cells, OfAGridAreItsSquares) {
  std::vector<Point> sites;
  for (int x = 0; x < 5; ++x) {
    for (int y = 0; y < 5; ++y) sites.push_back({100 + 10.0 * x, 100 + 10.0 * y});
  }
  EXPECT_NEAR(area(clipped_cells(sites, kBounds)[12]), 100, 1e-9);
}

TEST(Cells, LieNearestToTheirOwnSiteAndLeaveEmptySpaceEmpty) {
  Random random(1);
  std::vector<Point> sites(300);
  for (Point& site : sites) site = {100 * random.uniform(), 100 * random.uniform()};
  sites.push_back({400, 400});
  const std::vector<Polygon> cells = clipped_cells(sites, kBounds);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    EXPECT_GT(area(cells[i]), 0);
    for (const Point corner : cells[i]) {
      const Point nearest =
          std::ranges::min(sites, {}, [&](Point p) { return distance(p, corner); });
      EXPECT_NEAR(distance(corner, sites[i]), distance(corner, nearest), 1e-9);
      EXPECT_LT(distance(corner, sites[i]), 15);
      EXPECT_GE(std::min(corner.x, corner.y), -1e-9);
    }
  }
}

TEST(Cells, OfCollinearSitesHaveArea) {
  const std::array<Point, 4> sites{{{100, 100}, {110, 110}, {120, 120}, {130, 130}}};
  for (const Polygon& cell : clipped_cells(sites, kBounds)) EXPECT_GT(area(cell), 100);
}

TEST(Fit, KeepsProportionsAndPutsYUpwards) {
  Matrix map(3, 2);
  map.values = {0, 0, 4e-30, 0, 0, 1e-30};
  const std::vector<Point> points = fit_into(map, kBounds).points;
  EXPECT_NEAR(points[1].x - points[0].x, 500, 1e-9);
  EXPECT_NEAR(points[2].y - points[0].y, -125, 1e-9);
}

TEST(Fit, PutsAFarOutlierAtTheEdge) {
  Matrix map = *generate("s-curve").chart;
  EXPECT_TRUE(fit_into(map, kBounds).strays.empty());
  map(7, 0) = 1e6;
  const Fit fit = fit_into(map, kBounds);
  EXPECT_EQ(fit.strays, std::vector<Index>{7});
  EXPECT_NEAR(fit.points[7].x, kBounds.right(), 1e-6);
  EXPECT_LT(std::ranges::min(fit.points, {}, &Point::x).x, 50);
}

TEST(Axis, HasRoundTicks) {
  EXPECT_EQ((Axis{"", -1, 47}).ticks(5), (std::vector<double>{0, 10, 20, 30, 40}));
  EXPECT_EQ(fault_axis("", std::array{7.0, 4000.0}, 30).ticks(8),
            (std::vector<double>{10, 30, 100, 300, 1000, 3000}));
  EXPECT_EQ(fault_axis("", std::array{0.0, 0.0}, 30).fraction(0), 0);
}

TEST(Labels, OfOnePlaceDoNotOverlap) {
  Canvas canvas;
  Labels labels(kBounds);
  std::vector<Box> boxes;
  for (int i = 0; i < 12; ++i) {
    const Box box = labels.on(canvas, {495, 250}, "classical-mds", {});
    EXPECT_LE(box.right(), kBounds.right());
    for (const Box& other : boxes) {
      EXPECT_TRUE(std::abs(box.x - other.x) >= box.width ||
                  std::abs(box.y - other.y) >= box.height);
    }
    boxes.push_back(box);
  }
}

TEST(Text, IsShortenedBetweenCharacters) {
  EXPECT_EQ(shorten({"short"}, 10, 100)[0], "short");
  EXPECT_EQ(shorten({"一二三四五六七八九十"}, 10, 50)[0], "一二…九十");
}

TEST(Text, IsShortenedWhereItIsLikeTheOthers) {
  std::vector<std::string> names{"short", "short"};
  for (const char* k : {"15", "150", "30"}) {
    for (const char* seed : {"1", "2"})
      names.push_back(std::string("blood_cells_umap_k") + k + "_cosine_seed" + seed +
                      "_second_try");
  }
  const std::vector<std::string> texts = shorten(names, 10, 120);
  EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), names.size() - 1);
  for (const std::string& text : texts) EXPECT_LE(text_width(text, 10), 120.001) << text;
  EXPECT_NE(texts.back().find("k30…seed2"), std::string::npos) << texts.back();
}

TEST(Text, StaysWithinItsParagraph) {
  Canvas canvas;
  canvas.paragraph({0, 0}, 100, "start_" + std::string(500, 'a') + "_end");
  const std::string figure = canvas.finish(100, 100, "");
  EXPECT_EQ(figure.find(std::string(20, 'a')), std::string::npos);
  EXPECT_NE(figure.find("_end<"), std::string::npos);
}

TEST(MapPanel, OfManyPointsHasABoundedSize) {
  const Matrix map = *generate("s-curve", {.count = 300'000}).chart;
  Canvas canvas;
  MapPanel(map, 200).draw_pressure(canvas, {}, std::vector<double>(map.rows), 1);
  EXPECT_LT(canvas.finish(200, 200, "").size(), 100U * 100 * 20);
}

TEST(Plot, MarksEstimates) {
  const Generated roll = generate("swiss-roll", {.count = 60});
  const Data data(roll.points.view());
  std::array maps{CheckedMap{"chart", *roll.chart, check(data, *roll.chart)}};
  EXPECT_EQ(plot_maps(data, maps).find("≈"), std::string::npos);
  maps[0].diagnosis.estimated = true;
  EXPECT_NE(plot_maps(data, maps).find("Trustworthiness ≈"), std::string::npos);
}

}  // namespace
}  // namespace truemap::svg
