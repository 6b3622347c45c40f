#include "truemap/report.hpp"

#include <gmock/gmock.h>

#include "truemap/error.hpp"
#include "truemap/generate.hpp"

namespace truemap {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class Report : public testing::Test {
 protected:
  Generated roll_ = generate("swiss-roll", {.count = 200});
  Data data_{roll_.points.view()};
  std::vector<ReportMap> maps_{{"chart", *roll_.chart}};
};

TEST_F(Report, IsTheSameWhoeverChecksTheMap) {
  const std::string page = make_report(data_, maps_);
  for (const bool keep : {true, false}) {
    maps_[0].diagnosis = check(data_, *roll_.chart, {.keep_neighbors = keep});
    EXPECT_TRUE(make_report(data_, maps_, {}, {}, {.threads = 1}) == page) << keep;
  }
}

TEST_F(Report, LeavesTheDataOutOnRequest) {
  EXPECT_THAT(make_report(data_, maps_), HasSubstr("id=\"data-0\""));
  EXPECT_THAT(make_report(data_, maps_, {}, {.embed_data = false}), Not(HasSubstr("id=\"data-")));
}

TEST_F(Report, KeepsTheNoticesOfBundledModules) {
  const std::string page = make_report(data_, maps_);
  EXPECT_THAT(page, HasSubstr("\nd3-zoom "));
  EXPECT_THAT(page, HasSubstr("Permission to use, copy, modify"));
}

TEST_F(Report, NamesWhatDoesNotFitTheData) {
  const auto refuses = [&](const char* cause, const Annotations& annotations = {},
                           const ReportOptions& options = {}) {
    EXPECT_THAT([&] { make_report(data_, maps_, annotations, options); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("ids has 1 rows", {.ids = {"a"}});
  refuses("\"kind\" has 2 rows", {.labels = {{"kind", {"a", "b"}}}});
  refuses("1 column names", {}, {.column_names = {"x"}});
  maps_.push_back({"other", *roll_.chart, check(data_, *roll_.chart, {.k = 5})});
  refuses("12 and 5");
  maps_ = {{"short", Matrix(7, 2)}};
  refuses("\"short\" has 7 rows");
  maps_.clear();
  refuses("at least one map");
  EXPECT_THROW(make_report(data_, Sweep{}), InputError);
}

}  // namespace
}  // namespace truemap
