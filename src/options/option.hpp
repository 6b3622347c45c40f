#pragma once

#include <fmt/core.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/spelling.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

/// Options by name, from which flags, validation, saved models and the bindings follow.
namespace truemap {

/// Nothing, where the option is not set. A choice is its name.
using OptionValue = std::variant<std::monostate, bool, int, double, std::string, Matrix>;

struct Range {
  bool (*holds)(double) = nullptr;
  std::string_view words;
};

struct OptionInfo {
  std::string_view name;
  std::string help;  ///< With the default.
  Range range;
  /// Those that use it. Empty is all.
  std::vector<std::string_view> methods;
  /// The one weight that it has a meaning for, among the stress methods.
  std::optional<Weight> needs;
  bool takes_auto = false;  ///< The word "auto" leaves it unset.
};

template <class Options>
struct Option : OptionInfo {
  OptionValue type;  ///< Any value of the option's type.
  OptionValue (*get)(const Options&);
  /// Throws `OptionError` for the name of no choice.
  void (*set)(Options&, OptionValue);
};

/// The table of `MapOptions`, `CheckOptions` or `DataOptions`.
template <class Options>
std::span<const Option<Options>> options_of();

/// For `int`, `std::size_t`, `std::uint64_t` and `double`. `name` is for the message.
template <class Number>
Number parse_number(const std::string& name, const std::string& text);

/// Empty for nothing, and for a map.
std::string text_of(const OptionValue& value);
/// The reverse, for a value like `type`.
OptionValue parse_value(const OptionInfo& option, const OptionValue& type, const std::string& text);
void require_in_range(const OptionInfo& option, const OptionValue& value);

template <class Options>
void require_in_range(const Options& options) {
  for (const auto& option : options_of<Options>()) require_in_range(option, option.get(options));
}

using OptionTexts = std::map<std::string, std::string>;

template <class Options>
OptionTexts texts_of(const Options& options) {
  OptionTexts texts;
  for (const auto& option : options_of<Options>()) {
    const std::string text = text_of(option.get(options));
    if (!text.empty()) texts.emplace(option.name, text);
  }
  return texts;
}

template <class Options>
Options options_from(const OptionTexts& texts) {
  Options options;
  for (const auto& option : options_of<Options>()) {
    const auto text = texts.find(std::string(option.name));
    if (text != texts.end()) option.set(options, parse_value(option, option.type, text->second));
  }
  return options;
}

}  // namespace truemap
