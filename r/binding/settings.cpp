#include "settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/words.hpp"

namespace truemap::r {
namespace {

constexpr std::string_view kTrue = "TRUE";
constexpr std::string_view kFalse = "FALSE";

/// R has made doubles of all numbers, and text of all else.
std::vector<std::string> spelled_out(SEXP value) {
  if (TYPEOF(value) != REALSXP) return texts_of(value);
  std::vector<std::string> texts;
  for (const double number : numbers_of(value))
    texts.push_back(std::isnan(number) ? "NA" : fmt::format("{}", number));
  return texts;
}

bool parse_flag(std::string_view name, const std::string& text) {
  if (text == kTrue || text == kFalse) return text == kTrue;
  throw OptionError(fmt::format("{} needs TRUE or FALSE, not {}", name, io::shown(text)));
}

/// The place of `text` among the choices, or 0.
std::size_t parse_choice(std::string_view name, const std::optional<std::string>& text,
                         const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, text.value_or(choices[0]));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw OptionError(
      fmt::format("{} must be one of {}, not {}", name, io::listed(choices), io::shown(*text)));
}

}  // namespace

Settings::Settings(SEXP arguments) {
  const std::vector<std::string> names = names_of(arguments);
  for (std::size_t at = 0; SEXP value : elements_of(arguments)) {
    if (at >= names.size() || names[at].empty())
      throw OptionError("every further argument needs a name, as in metric = \"cosine\"");
    if (!given_.emplace(names[at], value).second)
      throw OptionError(fmt::format("{} is given twice", io::printable(names[at])));
    ++at;
  }
}

SEXP Settings::take(const std::string& name) {
  known_.push_back(name);
  const auto taken = given_.extract(name);
  return taken ? taken.mapped() : R_NilValue;
}

std::vector<std::string> Settings::texts(const std::string& name) {
  return spelled_out(take(name));
}

std::optional<std::string> Settings::text(const std::string& name) {
  SEXP value = take(name);
  if (Rf_isNull(value)) return std::nullopt;
  std::vector<std::string> all = spelled_out(value);
  if (all.size() == 1) return std::move(all[0]);
  throw OptionError(fmt::format("{} needs one value, not {}", name, all.size()));
}

bool Settings::flag(const std::string& name, bool otherwise) {
  const auto given = text(name);
  return given ? parse_flag(name, *given) : otherwise;
}

std::optional<OptionValue> Settings::value_of(const OptionInfo& option, const OptionValue& type) {
  const auto given = text(std::string(option.name));
  if (!given || (option.takes_auto && given == "auto")) return std::nullopt;
  if (std::holds_alternative<bool>(type)) return parse_flag(option.name, *given);
  if (option.name == "geodesic" && given == kFalse) return std::nullopt;
  if (option.name == "geodesic" && given == kTrue) return kDefaultGraphNeighbors;
  return parse_value(option, type, *given);
}

io::InputOptions Settings::input_options() {
  constexpr std::array kMissing{io::Missing::Error, io::Missing::Drop, io::Missing::Mean};
  const std::size_t match =
      parse_choice("match_by", text("match_by"), {"auto", "name", "position"});
  return {.columns = texts("columns"),
          .ignore = texts("ignore"),
          .by_position = match == 2,
          .by_id = match == 1,
          .missing = kMissing[parse_choice("missing", text("missing"), {"error", "drop", "mean"})]};
}

void Settings::refuse_the_rest() const {
  if (given_.empty()) return;
  std::vector<std::string> known = known_;
  std::ranges::sort(known);
  throw OptionError(fmt::format("there is no argument {} here; the options are {}",
                                io::shown(given_.begin()->first), fmt::join(known, ", ")));
}

}  // namespace truemap::r
