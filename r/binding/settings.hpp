#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "options/option.hpp"
#include "truemap/read.hpp"
#include "values.hpp"

namespace truemap::r {

/// The user's named arguments. They are read as the command reads its flags, so that a bad one is
/// refused in the same words.
class Settings {
 public:
  explicit Settings(SEXP arguments);

  /// Each of these takes its arguments, which may be absent or `NULL`.
  std::optional<std::string> text(const std::string& name);
  std::vector<std::string> texts(const std::string& name);
  bool flag(const std::string& name, bool otherwise);
  template <class Number>
  std::optional<Number> number(const std::string& name) {
    const auto given = text(name);
    return given ? std::optional(parse_number<Number>(name, *given)) : std::nullopt;
  }
  /// All that the library's table lists, but for maps.
  template <class Options>
  Options options() {
    Options all;
    for (const auto& option : options_of<Options>()) {
      if (std::holds_alternative<Matrix>(option.type)) continue;
      if (auto value = value_of(option, option.type)) option.set(all, std::move(*value));
    }
    return all;
  }
  /// How tables are read and joined.
  io::InputOptions input_options();

  /// Throws `OptionError` for an argument that nothing took.
  void refuse_the_rest() const;

 private:
  SEXP take(const std::string& name);
  std::optional<OptionValue> value_of(const OptionInfo& option, const OptionValue& type);

  std::map<std::string, SEXP> given_;
  std::vector<std::string> known_;
};

}  // namespace truemap::r
