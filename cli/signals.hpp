#pragma once

#include "os/os.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {

/// Throws `Cancelled` if a signal asked to stop.
inline void stop_if_asked() {
  if (os::Signals::caught() != 0) throw Cancelled();
}

}  // namespace truemap::cli
