#include "base/cgroups.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

namespace truemap {
namespace {

class MockCgroups : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  void put(const std::string& file, const std::string& text) const {
    std::filesystem::create_directories((root_ / file).parent_path());
    std::ofstream(root_ / file) << text << '\n';
  }

  void join_version_2(const std::string& group, const std::string& mounted = "/") const {
    put("proc/self/cgroup", "0::" + group);
    put("proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 " + mounted +
                                   " /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  }

  Cgroups found() const { return Cgroups(root_.string()); }

 private:
  std::filesystem::path root_ = std::filesystem::path(testing::TempDir()) /
                                ("cgroups-" + std::to_string(std::random_device()()));
};

TEST_F(MockCgroups, WithoutThemThereIsNoLimit) {
  EXPECT_EQ(found().memory(), HUGE_VAL);
  EXPECT_EQ(found().processors(), HUGE_VAL);
}

TEST_F(MockCgroups, Version2TakesTheLeastOnTheWayUp) {
#ifdef _WIN32
  const std::string job = "job-7";  // A folder cannot have a colon in its name.
#else
  const std::string job = "job:7";
#endif
  join_version_2("/jobs/" + job + "/step");
  put("cg/jobs/memory.max", "8000000000");
  put("cg/jobs/" + job + "/memory.max", "5000000000");
  put("cg/jobs/" + job + "/step/memory.max", "max");
  put("cg/jobs/other/memory.max", "1000");
  put("cg/jobs/cpu.max", "125000 50000");
  put("cg/jobs/" + job + "/cpu.max", "400000 100000");
  put("cg/jobs/" + job + "/step/cpu.max", "max 100000");
  EXPECT_EQ(found().memory(), 5e9);
  EXPECT_EQ(found().processors(), 2.5);
}

TEST_F(MockCgroups, Version1HasATreeForEachController) {
  put("proc/self/cgroup", "5:cpuset:/c\n4:memory:/a/job\n3:cpu,cpuacct:/b/job\n0::/");
  put("proc/self/mountinfo",
      "31 30 0:27 / /cg/unified rw - cgroup2 cgroup2 rw\n"
      "32 30 0:28 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
      "33 30 0:29 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
      "34 30 0:30 / /cg/memory rw - cgroup cgroup rw,memory");
  put("cg/memory/a/memory.limit_in_bytes", "3000000000");
  put("cg/memory/a/job/memory.limit_in_bytes", "9223372036854771712");
  put("cg/memory/b/memory.limit_in_bytes", "1000");
  put("cg/cpu,cpuacct/b/cpu.cfs_quota_us", "50000");
  put("cg/cpu,cpuacct/b/cpu.cfs_period_us", "100000");
  put("cg/cpu,cpuacct/b/job/cpu.cfs_quota_us", "-1");
  put("cg/cpu,cpuacct/b/job/cpu.cfs_period_us", "100000");
  EXPECT_EQ(found().memory(), 3e9);
  EXPECT_EQ(found().processors(), 0.5);
}

TEST_F(MockCgroups, AContainerSeesOnlyItsOwnPartOfTheTree) {
  put("cg/memory.max", "2000");
  put("cg/worker/memory.max", "1000");
  join_version_2("/");
  EXPECT_EQ(found().memory(), 2000);
  join_version_2("/docker/abc", "/docker/abc");
  EXPECT_EQ(found().memory(), 2000);
  join_version_2("/docker/abc/worker", "/docker/abc");
  EXPECT_EQ(found().memory(), 1000);
}

TEST_F(MockCgroups, ALimitThatIsRaisedLaterIsSeen) {
  join_version_2("/job");
  put("cg/job/memory.max", "1000");
  const Cgroups cgroups = found();
  EXPECT_EQ(cgroups.memory(), 1000);
  put("cg/job/memory.max", "max");
  EXPECT_EQ(cgroups.memory(), HUGE_VAL);
}

}  // namespace
}  // namespace truemap
