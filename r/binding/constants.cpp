// The library's colours, short names, methods and options.

#include <fmt/format.h>

#include <cmath>

#include "base/short_names.hpp"
#include "call.hpp"
#include "report/map_panel.hpp"
#include "truemap/check.hpp"
#include "truemap/colors.hpp"

namespace truemap::r {
namespace {

std::string hex_of(Color color) {
  return fmt::format("#{:02X}{:02X}{:02X}", color.red, color.green, color.blue);
}

struct OptionColumns {
  std::vector<std::string> name;
  std::vector<std::string> of;
  std::vector<std::string> methods;
  std::vector<std::string> help;

  template <class Options>
  void add(const std::string& step) {
    for (const auto& option : options_of<Options>()) {
      name.emplace_back(option.name);
      of.push_back(step);
      methods.push_back(fmt::to_string(fmt::join(option.methods, ", ")));
      help.push_back(option.help);
    }
  }
};

}  // namespace

sexp fault_colors(Call& call) {
  const auto trustworthiness = numbers_of(call["trustworthiness"]);
  const auto continuity = numbers_of(call["continuity"]);
  const double range = call.settings().number<double>("fault_range").value_or(kDefaultFaultRange);
  if (std::isnan(range) || range <= 0 || range > 1)
    throw OptionError("fault_range must be above 0 and at most 1");
  std::vector<std::string> points(std::min(trustworthiness.size(), continuity.size()));
  for (std::size_t row = 0; row < points.size(); ++row) {
    points[row] = hex_of(two_way_color(fault_level(trustworthiness[row], range),
                                       fault_level(continuity[row], range)));
  }
  return List()
      .with("points", points)
      .with("corners", std::vector{hex_of(two_way_color(0, 0)), hex_of(two_way_color(1, 0)),
                                   hex_of(two_way_color(0, 1)), hex_of(two_way_color(1, 1))})
      .with("ground", hex_of(svg::kEmptySpace))
      .with("marks", hex_of(svg::kOrange))
      .with("usual_range", kDefaultFaultRange)
      .done();
}

sexp shorten_names(Call& call) {
  constexpr double kRoom = 24;
  return List().with("names", short_names(texts_of(call["names"]), kRoom)).done();
}

sexp list_methods(Call& /*call*/) {
  std::vector<std::string> summaries;
  std::vector<std::string> options;
  for (const MethodInfo& method : methods()) {
    summaries.emplace_back(method.summary);
    options.push_back(fmt::to_string(fmt::join(method.options, ", ")));
  }
  return List()
      .with("method", method_names())
      .with("summary", summaries)
      .with("options", options)
      .done();
}

sexp list_options(Call& /*call*/) {
  OptionColumns all;
  all.add<DataOptions>("data");
  all.add<MapOptions>("map");
  all.add<CheckOptions>("check");
  return List()
      .with("option", all.name)
      .with("of", all.of)
      .with("methods", all.methods)
      .with("help", all.help)
      .done();
}

}  // namespace truemap::r
