#include <fmt/format.h>

#include <algorithm>

#include "base/spelling.hpp"
#include "cli/commands.hpp"
#include "io/output.hpp"
#include "results/layout.hpp"

namespace truemap::cli {

void run_methods(const Arguments& /*arguments*/, Context& /*context*/) {
  std::string text;
  for (const MethodInfo& method : methods()) {
    text +=
        fmt::format("{}{}{}\n{}", text.empty() ? "" : "\n", method.name,
                    method.name == kDefaultMethod ? " (default)" : "", paragraph(method.summary));
    std::vector<std::string> flags(method.options.size());
    std::ranges::transform(method.options, flags.begin(), [](auto name) { return spelled(name); });
    if (!flags.empty()) text += paragraph(fmt::format("Options: {}", fmt::join(flags, ", ")));
  }
  io::write_standard_output(text);
}

}  // namespace truemap::cli
