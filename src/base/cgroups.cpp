#include "base/cgroups.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

namespace truemap {
namespace {

bool lists_controller(const std::string& list, const std::string& controller) {
  return (',' + list + ',').find(',' + controller + ',') != std::string::npos;
}

/// Such as "/jobs/7". Version 2 lists no controller, so it is asked for by an empty one.
std::string own_cgroup(const std::string& root, const std::string& controller) {
  std::ifstream file(root + "/proc/self/cgroup");
  std::string list;
  std::string path;
  while (std::getline(file, list, ':') && std::getline(file, list, ':') &&
         std::getline(file, path)) {
    if (lists_controller(list, controller)) return path;
  }
  return "";
}

/// Those of the process's own group and of each above it, as far as they are mounted.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const bool is_version_1 = line.find(" - cgroup ") != std::string::npos &&
                              lists_controller(line.substr(line.rfind(' ') + 1), controller);
    if (!is_version_1 && line.find(" - cgroup2 ") == std::string::npos) continue;
    std::string skipped;
    std::string top;
    std::string folder;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top >> folder;
    folders.push_back(root + folder);

    // A container may have only its own part of the tree mounted.
    if (!top.ends_with('/')) top += '/';
    const std::string own = own_cgroup(root, is_version_1 ? controller : "");
    std::istringstream below(own.starts_with(top) ? own.substr(top.size()) : "");
    for (std::string name; std::getline(below, name, '/') && name != "..";) {
      folders.push_back(folders.back() + '/' + name);
    }
  }
  return folders;
}

/// "max", −1 and a missing file all mean that there is no limit.
double read_limit(std::istream& file) {
  long long limit = 0;
  return file >> limit && limit > 0 ? static_cast<double>(limit) : HUGE_VAL;
}

double read_quota(std::istream& quota, std::istream& period) {
  const double time = read_limit(quota);
  const double length = read_limit(period);
  return std::isfinite(length) ? time / length : HUGE_VAL;
}

}  // namespace

Cgroups::Cgroups(const std::string& root)
    : memory_folders_(cgroup_folders(root, "memory")), cpu_folders_(cgroup_folders(root, "cpu")) {}

double Cgroups::memory() const {
  double limit = HUGE_VAL;
  for (const std::string& folder : memory_folders_) {
    for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
      std::ifstream file(folder + name);
      limit = std::min(limit, read_limit(file));
    }
  }
  return limit;
}

double Cgroups::processors() const {
  double limit = HUGE_VAL;
  for (const std::string& folder : cpu_folders_) {
    std::ifstream both(folder + "/cpu.max");
    std::ifstream quota(folder + "/cpu.cfs_quota_us");
    std::ifstream period(folder + "/cpu.cfs_period_us");
    limit = std::min({limit, read_quota(both, both), read_quota(quota, period)});
  }
  return limit;
}

}  // namespace truemap
