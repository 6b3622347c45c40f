#include <gmock/gmock.h>

#include <cmath>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "core/reference.hpp"
#include "core/samples.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

using namespace testing_support;

constexpr std::size_t kTiledRows = 120;
constexpr std::size_t kTileWidth = round_up(kTiledRows, kernels::kStrip);

/// Rows on which the dot-product form is at its worst, with the name of each kind.
std::vector<std::pair<std::string, Matrix>> cancelling_rows(std::size_t cols) {
  const auto with = [&](auto value_at) {
    Matrix rows = gaussian(kTiledRows, cols);
    for (std::size_t row = 0; row < rows.rows; ++row) {
      for (std::size_t c = 0; c < cols; ++c) rows(row, c) = value_at(rows, row, c);
    }
    return rows;
  };
  using At = std::size_t;
  return {
      {"an offset", with([](Matrix& rows, At r, At c) { return rows(r, c) + 1e9; })},
      {"an offset for a third",
       with([](Matrix& rows, At r, At c) { return rows(r, c) + (r % 3 == 0 ? 1e9 : 0); })},
      {"a far outlier", with([](Matrix& rows, At r, At c) { return rows(r, c) * (r ? 1 : 1e9); })},
      // From exact copies up to plain neighbours, so that some lie right at the kernel's limit.
      {"near-duplicates", with([](Matrix& rows, At r, At c) {
         const double noise = r % 7 == 0 ? 0 : std::pow(0.85, kTiledRows - r);
         return r < 10 ? rows(r, c) : rows(r % 10, c) + noise * rows(r, c);
       })},
      // Products of one sign round the same way more often.
      {"a line", with([](Matrix& rows, At r, At c) {
         return 0.1 * static_cast<double>(r) + 1e-3 * rows(r, c);
       })}};
}

std::vector<float> tile_of(const Distances& distances, std::span<const Index> rows) {
  std::vector<float> tile(rows.size() * kTileWidth);
  distances.columns(index_range(0, kTiledRows))->tile(rows, 0, kTileWidth, tile.data(), kTileWidth);
  return tile;
}

TEST(Tiles, StayWithinTheirToleranceWhereProductsCancel) {
  const std::vector<Index> all = index_range(0, kTiledRows);
  for (const std::size_t cols : {13, 50, 300}) {
    for (const auto& [kind, rows] : cancelling_rows(cols)) {
      for (const Metric metric : {Metric::Euclidean, Metric::Cosine}) {
        SCOPED_TRACE(kind + ", " + std::to_string(cols) + ", " + std::string(name_of(metric)));
        const Data data(rows.view(), {.metric = metric});
        const Distances& distances = data.space().distances();
        const std::vector<float> tile = tile_of(distances, all);
        double worst = 0;
        for (const Index a : all) {
          const Tolerance tolerance = distances.tolerance(a);
          for (const Index b : all) {
            const double exact = distances.exact(a, b);
            worst =
                std::max(worst, std::abs(tile[a * kTileWidth + b] - exact) / tolerance.at(exact));
          }
        }
        EXPECT_LE(worst, 1);
      }
    }
  }
}

TEST(Tiles, GiveAPairOneValueFromEitherSideAndInAnyBlock) {
  const Matrix rows = cancelling_rows(150)[3].second;
  const Data data(rows.view());
  on_every_simd_target([&] {
    const std::vector<float> whole = tile_of(data.space().distances(), index_range(0, kTiledRows));
    // Each count of rows is cut into other blocks.
    for (std::size_t count = 1; count <= 14; ++count) {
      const std::vector<Index> some = index_range(5 * count, 6 * count);
      const std::vector<float> part = tile_of(data.space().distances(), some);
      for (std::size_t r = 0; r < count; ++r) {
        EXPECT_EQ(part[r * kTileWidth + some[r]], 0);
        for (std::size_t c = 0; c < kTiledRows; ++c) {
          ASSERT_EQ(part[r * kTileWidth + c], whole[c * kTileWidth + some[r]]);
        }
      }
    }
  });
}

TEST(Tiles, LeadToTheRanksOfDoublePrecisionWhereProductsCancel) {
  using testing::DoubleNear;
  using testing::Pointwise;
  const Matrix map = gaussian(kTiledRows, 2, 7);
  for (const auto& [kind, rows] : cancelling_rows(50)) {
    SCOPED_TRACE(kind);
    const Diagnosis expected = reference::diagnose(distance_matrix(rows), distance_matrix(map), 12);
    on_every_simd_target([&, &given = rows] {
      const PointScores found = check(Data(given.view()), map).points;
      EXPECT_THAT(found.trustworthiness,
                  Pointwise(DoubleNear(1e-12), expected.points.trustworthiness));
      EXPECT_THAT(found.continuity, Pointwise(DoubleNear(1e-12), expected.points.continuity));
    });
  }
}

}  // namespace
}  // namespace truemap
