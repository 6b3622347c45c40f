#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "options/option.hpp"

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

/// `target` is a `Number` or an optional one.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& placeholder,
                        Target& target, const std::string& help) {
  const std::string shown = name.substr(0, name.find(','));
  const auto parse = [shown](const std::string& text) { return parse_number<Number>(shown, text); };
  return add_parsed(app, name, placeholder, target, parse, help);
}

std::string help_of(const OptionInfo& option);
std::string placeholder_of(const OptionInfo& option, const OptionValue& type);

/// The flag of one of the library's options. `alias` is such as "-d,".
template <class Options>
void add_flag_of(CLI::App& app, const Option<Options>& option, Options& target,
                 const std::string& alias = "") {
  const std::string name = alias + spelled(option.name);
  if (std::holds_alternative<bool>(option.type)) {
    app.add_flag_callback(name, [&] { option.set(target, true); }, help_of(option));
    return;
  }
  const auto set = [&](const std::string& text) {
    option.set(target, parse_value(option, option.type, text));
  };
  app.add_option_function<std::string>(name, set, help_of(option))
      ->type_name(placeholder_of(option, option.type));
}

/// Options that are added from now on are listed under this heading.
inline void begin_group(CLI::App& app, const std::string& heading) {
  app.option_defaults()->group(heading);
}

}  // namespace truemap::cli
