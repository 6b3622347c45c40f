#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace truemap {

struct Progress {
  std::string_view stage;  ///< What is being done, such as "Mapping".
  double fraction = 0;     ///< How much of this stage is done, from 0 to 1.
  /// How much of the whole call's time has passed, from 0 to 1, where that can be foreseen. It
  /// never falls.
  std::optional<double> whole;
};

/// How a call runs. Only the seed can change its result.
struct RunOptions {
  std::uint64_t seed = 0;
  /// 0 uses every processor that the process may run on.
  int threads = 0;
  /// Called on the calling thread, some twenty times a second. Return false to stop the call,
  /// which then throws `Cancelled`. An exception thrown here stops it too, and is passed on.
  std::function<bool(const Progress&)> on_progress;
};

}  // namespace truemap
