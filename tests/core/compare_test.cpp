#include "truemap/compare.hpp"

#include <gtest/gtest.h>

#include "core/samples.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using namespace testing_support;

TEST(Compare, LeavesTheListsOfItsSearchesForAllToShare) {
  Matrix points = gaussian(80, 3);
  std::ranges::copy(points.row(0), points.row(1).begin());
  const Data data(points.view());
  compare(data, {.methods = {"isomap", "multiscale"}});

  // A new search would be on these other points, and so find other lists.
  const Matrix few = gaussian(30, 2);
  const Data other(few.view());
  truemap::Run run({});
  const auto distinct =
      data.space().found_among_distinct().searched(other.space().distances(), 20, run);
  EXPECT_EQ(distinct->entries.size(), 79 * 20);
  const auto all = data.space().searched(1, run);
  EXPECT_EQ(compare(data).entries.size(), methods().size());
  EXPECT_EQ(data.space().searched(1, run), all);
}

TEST(Compare, DoesNotTakeCancellingForAFailure) {
  const Matrix points = gaussian(1500, 5);
  const RunOptions run{
      .on_progress = [](const Progress& now) { return !now.stage.starts_with("Mapping by"); }};
  EXPECT_THROW(compare(Data(points.view()), {}, run), Cancelled);
}

}  // namespace
}  // namespace truemap
