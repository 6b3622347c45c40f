#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/output_names.hpp"
#include "cli/signals.hpp"
#include "io/output.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {

void run_generate(const Arguments& arguments, Context& context) {
  GenerateOptions options = arguments.generate;
  options.seed = arguments.seed;
  const Generated made = generate(arguments.shape, options);
  if (arguments.chart && !made.chart) {
    throw OptionError(
        fmt::format("{} has no perfect map for --chart: it cannot be laid flat", arguments.shape));
  }

  io::Outputs outputs({});
  const auto write = [&](const std::string& path, const Matrix& points) {
    stop_if_asked();
    require_map_name(path);
    outputs.add(path);
    outputs.write(path, io::map_file(path, points.view(), made.annotations));
  };
  const std::string output = arguments.output.value_or("-");
  write(output, made.points);
  if (arguments.chart) write(*arguments.chart, *made.chart);
  stop_if_asked();
  outputs.commit();
  if (output != "-") {
    context.terminal.say(
        fmt::format("Wrote {} points to {}.\n", made.points.rows, printable(output)));
  }
}

}  // namespace truemap::cli
