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
  for (const bool commits : {false, true}) {
    {
      Outputs outputs({});
      for (const char* name : {"old", "new"}) outputs.add(path(name));
      for (const char* name : {"old", "new"}) outputs.write(path(name), "later\n\x1A");
      if (commits) outputs.commit();
    }
    EXPECT_EQ(content_of("old"), commits ? "later\n\x1A" : "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), commits ? 2 : 1);
  }
}

TEST_F(Output, NeverGoesOverAnInputOrAnotherOutput) {
  const std::string input = save("cells.h5ad", "data");
  fs::create_hard_link(folder_ / "cells.h5ad", folder_ / "hard");
  Outputs outputs({input + ":X_pca"});
  for (const char* name : {"cells.h5ad", "./cells.h5ad", "hard"}) {
    EXPECT_THAT(error_of([&] { outputs.add(path(name)); }), HasSubstr("overwrite the input"));
  }
  outputs.add(path("map.csv"));
  for (const char* name : {"map.csv", "./map.csv"}) {
    EXPECT_THAT(error_of([&] { outputs.add(path(name)); }), HasSubstr("same place"));
  }
  EXPECT_THAT(error_of([&] { outputs.add(path("no/map.csv")); }), HasSubstr("does not exist"));
  EXPECT_THAT(error_of([&] { outputs.add(folder()); }), HasSubstr("is a folder"));
}

#ifdef _WIN32

TEST_F(Output, GoesByTheNamesOfWindows) {
  Outputs outputs({save("cells.csv", "data")});
  EXPECT_THAT(error_of([&] { outputs.add(path("CELLS.csv")); }), HasSubstr("overwrite the input"));
  EXPECT_THAT(error_of([&] { outputs.add(path("what?.csv")); }),
              HasSubstr("cannot have this name"));
  for (const std::string& name : Texts{path("map.csv"), "NUL", "nul"}) {
    outputs.add(name);
    outputs.write(name, "later");
  }
  EXPECT_THAT(error_of([&] { outputs.add(folder() + "\\MAP.csv"); }), HasSubstr("same place"));
  outputs.commit();
  EXPECT_EQ(content_of("map.csv"), "later");
}

TEST_F(Output, AFileThatIsOpenElsewhereStaysWhole) {
  {
    Outputs outputs({});
    outputs.add(save("old", "earlier"));
    outputs.write(path("old"), "later");
    const std::ifstream spreadsheet(folder_ / "old");
    EXPECT_THAT(error_of([&] { Outputs({}).add(path("old")); }), HasSubstr("has it open"));
    EXPECT_THAT(error_of([&] { outputs.commit(); }), HasSubstr("cannot write"));
  }
  EXPECT_EQ(content_of("old"), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

#else

// A user of Windows may not make these links. tests/platforms gives them to its command.
TEST_F(Output, FollowsLinksAndKeepsPermissions) {
  const std::string input = save("cells.csv", "data");
  fs::permissions(save("old", "earlier"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("old", path("link"));
  fs::create_symlink(input, path("soft"));
  fs::create_symlink("map.csv", path("ahead"));
  Outputs outputs({input});
  for (const char* name : {"link", "map.csv"}) outputs.add(path(name));
  EXPECT_THAT(error_of([&] { outputs.add(path("soft")); }), HasSubstr("overwrite the input"));
  EXPECT_THAT(error_of([&] { outputs.add(path("ahead")); }), HasSubstr("same place"));
  outputs.write(path("link"), "later");
  outputs.commit();
  EXPECT_EQ(content_of("old"), "later");
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(fs::status(path("old")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

#endif

TEST_F(Output, AFullDeviceLeavesTheEarlierFileWhole) {
  std::error_code error;
  if (os::kind_of("/dev/full", error) == os::Kind::Absent) GTEST_SKIP() << "there is no /dev/full";
  Outputs outputs({});
  for (const std::string& name : Texts{save("old", "earlier"), "/dev/null", "/dev/full"}) {
    outputs.add(name);
    outputs.write(name, "later");
  }
  EXPECT_THAT(error_of([&] { outputs.commit(); }), HasSubstr("/dev/full: No space left"));
  EXPECT_EQ(content_of("old"), "earlier");
  EXPECT_EQ(os::kind_of("/dev/null", error), os::Kind::DeviceOrPipe);
}

}  // namespace
}  // namespace truemap::io
