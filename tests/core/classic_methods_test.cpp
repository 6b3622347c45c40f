#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <thread>

#include "core/samples.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;

class ClassicMethod : public testing::TestWithParam<std::string> {
 protected:
  static Matrix map_of(const Matrix& rows, const RunOptions& run = {}) {
    return make_map(Data(rows.view()), {.method = GetParam()}, run).coordinates;
  }
};

TEST_P(ClassicMethod, ReportsItsLongestStageAndStopsThere) {
  const bool iterates = GetParam() == "nonmetric-mds" || GetParam() == "som" ||
                        GetParam() == "gtm" || GetParam() == "gplvm";
  const auto go_on = [&](const Progress& progress) {
    // Reports that follow sooner than this are left out.
    std::this_thread::sleep_for(std::chrono::milliseconds(51));
    return iterates ? progress.stage != "Mapping" || progress.fraction == 0
                    : progress.stage != "Finding axes";
  };
  EXPECT_THROW(map_of(gaussian(8, 3), {.threads = 1, .on_progress = go_on}), Cancelled);
}

INSTANTIATE_TEST_SUITE_P(Classic, ClassicMethod,
                         testing::Values("nonmetric-mds", "kernel-pca", "lle", "hessian-lle",
                                         "laplacian-eigenmap", "som", "gtm", "gplvm"),
                         without_hyphens);

void expect_refusal(const Data& data, const MapOptions& options, const std::string& words) {
  EXPECT_THAT([&] { make_map(data, options); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(words)))
      << options.method;
}

TEST(ClassicMethods, RefuseWhatIsBeyondTheirLimits) {
  const Matrix rows = gaussian(20'001, 2);
  const Data data(rows.view());
  expect_refusal(data, {.method = "nonmetric-mds"}, "at most 5000 rows, not 20001");
  expect_refusal(data, {.method = "kernel-pca"}, "at most 20000 rows");
  expect_refusal(data, {.method = "gplvm"}, "at most 2000 rows");
  expect_refusal(data, {.method = "lle", .neighbors = 201}, "at most 200 neighbors");
  expect_refusal(data, {.method = "hessian-lle", .dimensions = 11}, "at most 10 dimensions");
  expect_refusal(data, {.method = "som", .dimensions = 4}, "at most 3 dimensions");
  expect_refusal(data, {.method = "gtm", .grid = 65}, "a grid of 64, not 65");
  expect_refusal(Data(rows.view(), {.metric = Metric::Manhattan}), {.method = "som"},
                 "at most 20000 rows");
  EXPECT_THROW(make_map(data, {.method = "hessian-lle", .neighbors = 4}), OptionError);
  EXPECT_THROW(validate(MapOptions{.method = "som", .grid = 1}), OptionError);
}

TEST(ClassicMethods, RefuseMissingPairsWhereTheyNeedAll) {
  Matrix given = distance_matrix(gaussian(10, 2));
  given(2, 5) = given(5, 2) = std::nan("");
  const Data data(given.view(), {.metric = Metric::Precomputed});
  for (const char* method : {"kernel-pca", "som", "gtm", "gplvm"}) {
    expect_refusal(data, {.method = method}, "needs every distance");
  }
}

}  // namespace
}  // namespace truemap
