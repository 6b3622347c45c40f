#include "io/output.hpp"

#include "files.hpp"

namespace truemap::io {
namespace {

namespace fs = std::filesystem;
using Output = Files;

TEST(Writer, GuardsFormulasAndLeavesOtherTextAlone) {
  TableWriter table;
  for (const char* cell : {"007", "-1.5", "-", "=1+1", "@SUM(A1)", "-2+3", "+cmd", "a,\"b\""}) {
    table.text(cell);
  }
  table.number(0.1).number(1e30).end_row();
  EXPECT_EQ(table.take(), "007,-1.5,-,'=1+1,'@SUM(A1),'-2+3,'+cmd,\"a,\"\"b\"\"\",0.1,1e+30\n");
}

TEST_F(Output, NothingChangesUntilAllIsCommitted) {
  save("old", "earlier");
  fs::permissions(path("old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("old", path("link"));
  for (const bool commits : {false, true}) {
    {
      Outputs outputs({});
      for (const char* name : {"link", "new"}) outputs.add(path(name));
      for (const char* name : {"link", "new"}) outputs.write(path(name), "later");
      if (commits) outputs.commit();
    }
    EXPECT_EQ(content_of("old"), commits ? "later" : "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), commits ? 3 : 2);
  }
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(fs::status(path("old")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Output, NeverGoesOverAnInputOrAnotherOutput) {
  const std::string input = save("cells.h5ad", "data");
  fs::create_symlink(input, path("soft"));
  fs::create_hard_link(input, path("hard"));
  fs::create_symlink("map.csv", path("ahead"));
  Outputs outputs({input + ":X_pca"});
  for (const char* name : {"cells.h5ad", "./cells.h5ad", "soft", "hard"}) {
    EXPECT_THAT(error_of([&] { outputs.add(path(name)); }), HasSubstr("overwrite the input"));
  }
  outputs.add(path("map.csv"));
  for (const char* name : {"map.csv", "./map.csv", "ahead"}) {
    EXPECT_THAT(error_of([&] { outputs.add(path(name)); }), HasSubstr("same place"));
  }
  EXPECT_THAT(error_of([&] { outputs.add(path("no/map.csv")); }), HasSubstr("does not exist"));
  EXPECT_THAT(error_of([&] { outputs.add(folder_); }), HasSubstr("is a folder"));
}

TEST_F(Output, AFullDeviceLeavesTheEarlierFileWhole) {
  if (!fs::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  Outputs outputs({});
  for (const std::string& name : Texts{save("old", "earlier"), "/dev/null", "/dev/full"}) {
    outputs.add(name);
    outputs.write(name, "later");
  }
  EXPECT_THAT(error_of([&] { outputs.commit(); }), HasSubstr("/dev/full: No space left"));
  EXPECT_EQ(content_of("old"), "earlier");
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
}

}  // namespace
}  // namespace truemap::io
