#pragma once

#include <string_view>

#include "base/spelling.hpp"

namespace truemap::io {

/// Messages on input name the command's flags, but for R, whose tables are read by the same rules.
inline std::string_view advice(std::string_view with_flags, std::string_view for_r) {
  return spelled(with_flags, with_flags, for_r);
}

}  // namespace truemap::io
