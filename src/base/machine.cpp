#include "base/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <thread>

#include "truemap/error.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

namespace truemap {

std::size_t available_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

double memory_limit() {
  double limit = std::numeric_limits<double>::infinity();
#ifndef _WIN32
  limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit own{};
    if (getrlimit(resource, &own) == 0) limit = std::min(limit, static_cast<double>(own.rlim_cur));
  }
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    double container = 0;
    if (std::ifstream(path) >> container) limit = std::min(limit, container);
  }
#endif
  return limit;
}

void require_memory(double bytes, std::string_view job) {
  constexpr double kGigabyte = 1e9;
  const double limit = memory_limit();
  if (bytes <= limit) return;
  throw InputError(fmt::format("{} needs {:.2f} GB of memory, and this process may use {:.2f} GB",
                               job, bytes / kGigabyte, limit / kGigabyte));
}

void require_at_most(std::string_view method, std::size_t most, std::string_view things,
                     std::size_t count, std::string_view advice) {
  if (count <= most) return;
  throw InputError(
      fmt::format("{} takes at most {} {}, not {}; {}", method, most, things, count, advice));
}

}  // namespace truemap
