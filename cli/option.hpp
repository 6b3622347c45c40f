#pragma once

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <charconv>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "truemap/error.hpp"

/// Ways to declare an option. CLI11's own conversions would read 010 as eight, and -1 as a huge
/// count.
namespace truemap::cli {

/// `target` becomes `parse(text)`, which may throw `OptionError`.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& placeholder,
                        Target& target, const Parse& parse, const std::string& help) {
  const auto set = [&target, parse](const std::string& text) { target = parse(text); };
  return app.add_option_function<std::string>(name, set, help)->type_name(placeholder);
}

template <class Target>
CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& placeholder,
                      Target& target, const std::string& help) {
  return add_parsed(app, name, placeholder, target, [](const auto& text) { return text; }, help);
}

/// Comma-separated, and may be given again.
inline CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& placeholder,
                             std::vector<std::string>& target, const std::string& help) {
  return app.add_option(name, target, help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->option_text(placeholder + ",...");
}

template <class Number>
Number parse_number(const std::string& name, const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc::result_out_of_range) {
    throw OptionError(fmt::format("{} is out of range for {}", text, name));
  }
  if (error != std::errc() || stop != end) {
    throw OptionError(fmt::format("{} needs a {}number{}, not '{}'", name,
                                  std::is_integral_v<Number> ? "whole " : "",
                                  std::is_unsigned_v<Number> ? " from 0" : "", text));
  }
  return number;
}

/// `target` is a `Number` or an optional one.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& placeholder,
                        Target& target, const std::string& help) {
  const std::string shown = name.substr(0, name.find(','));
  const auto parse = [shown](const std::string& text) { return parse_number<Number>(shown, text); };
  return add_parsed(app, name, placeholder, target, parse, help);
}

/// Options that are added from now on are listed under this heading.
inline void begin_group(CLI::App& app, const std::string& heading) {
  app.option_defaults()->group(heading);
}

}  // namespace truemap::cli
