#include "base/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "base/cgroups.hpp"
#include "truemap/error.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

namespace truemap {
namespace {

const Cgroups& own_cgroups() {
  static const Cgroups cgroups;
  return cgroups;
}

std::size_t allowed_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

std::size_t available_processors() {
  return static_cast<std::size_t>(
      std::min(static_cast<double>(allowed_processors()), std::ceil(own_cgroups().processors())));
}

double memory_limit() {
  double limit = HUGE_VAL;
#ifndef _WIN32
  limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit own{};
    if (getrlimit(resource, &own) == 0) limit = std::min(limit, static_cast<double>(own.rlim_cur));
  }
#endif
  return std::min(limit, own_cgroups().memory());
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
