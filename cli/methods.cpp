#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "io/output.hpp"

namespace truemap::cli {

void run_methods(const Arguments& /*arguments*/, Context& /*context*/) {
  std::string text;
  for (const MethodInfo& method : methods()) {
    text +=
        fmt::format("{}{}{}\n{}", text.empty() ? "" : "\n", method.name,
                    method.name == kDefaultMethod ? " (default)" : "", paragraph(method.summary));
    if (!method.options.empty()) {
      std::string options = fmt::format("Options: --{}", fmt::join(method.options, ", --"));
      std::ranges::replace(options, '_', '-');
      text += paragraph(options);
    }
  }
  io::write_standard_output(text);
}

}  // namespace truemap::cli
