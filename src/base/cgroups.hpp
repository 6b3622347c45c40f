#pragma once

#include <string>
#include <vector>

namespace truemap {

/// The Linux control groups of this process, of version 1 or 2. A limit is the least that is set on
/// its own group or on any above it, and is infinite where there is none.
class Cgroups {
 public:
  /// Looks for /proc and /sys under `root`.
  explicit Cgroups(const std::string& root = "");

  /// In bytes.
  double memory() const;
  /// How many processors the quota of time keeps busy, which may be a fraction.
  double processors() const;

 private:
  std::vector<std::string> memory_folders_;
  std::vector<std::string> cpu_folders_;
};

}  // namespace truemap
