#include <array>

#include "base/names.hpp"
#include "options/option.hpp"

namespace truemap {
namespace {

constexpr auto kMetrics = std::to_array<Named<Metric>>({{"euclidean", Metric::Euclidean},
                                                        {"manhattan", Metric::Manhattan},
                                                        {"cosine", Metric::Cosine},
                                                        {"correlation", Metric::Correlation},
                                                        {"jaccard", Metric::Jaccard},
                                                        {"hamming", Metric::Hamming},
                                                        {"bray-curtis", Metric::BrayCurtis},
                                                        {"precomputed", Metric::Precomputed}});

constexpr auto kWeights = std::to_array<Named<Weight>>(
    {{"step", Weight::Step}, {"sigmoid", Weight::Sigmoid}, {"inverse", Weight::Inverse}});

constexpr auto kPatches = std::to_array<Named<Patches>>({{"diffusion", Patches::Diffusion},
                                                         {"cover", Patches::Cover},
                                                         {"clusters", Patches::Clusters}});

constexpr auto kEngines = std::to_array<Named<Engine>>(
    {{"auto", Engine::Auto}, {"exact", Engine::Exact}, {"multilevel", Engine::Multilevel}});

}  // namespace

Metric parse_metric(std::string_view name) {
  // SciPy's and scikit-learn's names. In both, Minkowski's power is 2 unless it is given.
  if (name == "l2" || name == "minkowski") return Metric::Euclidean;
  if (name == "l1" || name == "cityblock") return Metric::Manhattan;
  if (name == "braycurtis") return Metric::BrayCurtis;
  return find_named(kMetrics, "metric", name).value;
}

std::string_view name_of(Metric metric) { return name_in(kMetrics, metric); }

Weight parse_weight(std::string_view name) { return find_named(kWeights, "weight", name).value; }

std::string_view name_of(Weight weight) { return name_in(kWeights, weight); }

Patches parse_patches(std::string_view name) {
  return find_named(kPatches, "kind of patches", name).value;
}

std::string_view name_of(Patches patches) { return name_in(kPatches, patches); }

Engine parse_engine(std::string_view name) { return find_named(kEngines, "engine", name).value; }

std::string_view name_of(Engine engine) { return name_in(kEngines, engine); }

std::string text_of(const OptionValue& value) {
  return std::visit(
      []<class Value>(const Value& held) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
          return fmt::format("{}", held);
        } else {
          return std::string();
        }
      },
      value);
}

OptionValue parse_value(const OptionInfo& option, const OptionValue& type,
                        const std::string& text) {
  if (option.takes_auto && text == "auto") return {};
  if (std::holds_alternative<bool>(type)) return text == "true";
  if (std::holds_alternative<int>(type)) return parse_number<int>(spelled(option.name), text);
  if (std::holds_alternative<double>(type)) return parse_number<double>(spelled(option.name), text);
  return text;
}

void require_in_range(const OptionInfo& option, const OptionValue& value) {
  if (option.range.holds == nullptr || value.index() == 0) return;
  const int* whole = std::get_if<int>(&value);
  if (option.range.holds(whole != nullptr ? *whole : std::get<double>(value))) return;
  throw OptionError(fmt::format("{} must be {}, not {}", spelled(option.name), option.range.words,
                                text_of(value)));
}

}  // namespace truemap
