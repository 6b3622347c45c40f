#include "base/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/cgroups.hpp"
#include "os/os.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

const Cgroups& own_cgroups() {
  static const Cgroups cgroups;
  return cgroups;
}

}  // namespace

std::size_t available_processors() {
  return static_cast<std::size_t>(std::min(static_cast<double>(os::allowed_processors()),
                                           std::ceil(own_cgroups().processors())));
}

double memory_limit() { return std::min(os::allowed_memory(), own_cgroups().memory()); }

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
