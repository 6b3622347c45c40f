#include "cli/option.hpp"

#include <fmt/format.h>

#include "results/layout.hpp"

namespace truemap::cli {

std::string help_of(const OptionInfo& option) {
  constexpr std::size_t kWidth = 48;
  const bool is_for_few = option.methods.size() == 1 || option.methods.size() == 2;
  std::string help = paragraph(
      option.help + (is_for_few ? fmt::format(". For {}", fmt::join(option.methods, " and ")) : ""),
      kWidth, "");
  help.pop_back();
  return help;
}

std::string placeholder_of(const OptionInfo& option, const OptionValue& type) {
  if (std::holds_alternative<int>(type)) return "COUNT";
  if (std::holds_alternative<double>(type)) return option.takes_auto ? "auto|NUMBER" : "NUMBER";
  return "WORD";
}

}  // namespace truemap::cli
