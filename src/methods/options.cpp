#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/names.hpp"
#include "methods/table.hpp"

namespace truemap {
namespace {

constexpr auto kWeights = std::to_array<Named<Weight>>(
    {{"step", Weight::Step}, {"sigmoid", Weight::Sigmoid}, {"inverse", Weight::Inverse}});

constexpr auto kPatches = std::to_array<Named<Patches>>({{"diffusion", Patches::Diffusion},
                                                         {"cover", Patches::Cover},
                                                         {"clusters", Patches::Clusters}});

constexpr auto kEngines = std::to_array<Named<Engine>>(
    {{"auto", Engine::Auto}, {"exact", Engine::Exact}, {"multilevel", Engine::Multilevel}});

struct MethodOption {
  std::string_view name;
  bool (*is_set)(const MapOptions&);
  void (*clear)(MapOptions&);
  std::string (*text)(const MapOptions&);
  /// The one weight that it has a meaning for, if so.
  std::optional<Weight> needs;
};

template <class Value>
std::string text_of(const Value& value) {
  if constexpr (std::is_enum_v<Value>) return std::string(name_of(value));
  if constexpr (std::is_arithmetic_v<Value>) return fmt::format("{}", value);
  return {};
}

template <auto kMember>
constexpr MethodOption option(std::string_view name, std::optional<Weight> needs = {}) {
  return {name, [](const MapOptions& options) { return (options.*kMember).has_value(); },
          [](MapOptions& options) { (options.*kMember).reset(); },
          [](const MapOptions& options) { return text_of(*(options.*kMember)); }, needs};
}

constexpr std::array kOptions = {
    option<&MapOptions::tradeoff>("tradeoff"),
    option<&MapOptions::neighbors>("neighbors", Weight::Step),
    option<&MapOptions::radius>("radius", Weight::Step),
    option<&MapOptions::locality>("locality", Weight::Sigmoid),
    option<&MapOptions::weight>("weight"),
    option<&MapOptions::init>("init"),
    option<&MapOptions::patches>("patches"),
    option<&MapOptions::patch_size>("patch_size"),
    option<&MapOptions::overlap>("overlap"),
    option<&MapOptions::landmarks>("landmarks"),
    option<&MapOptions::bandwidth>("bandwidth"),
    option<&MapOptions::density_normalization>("density_normalization"),
    option<&MapOptions::diffusion_time>("diffusion_time"),
    option<&MapOptions::engine>("engine"),
    option<&MapOptions::grid>("grid"),
};

bool uses(const Method& method, const MethodOption& option, const MapOptions& options) {
  const std::optional<Weight> weight = options.weight ? options.weight : method.weight;
  return method.offers(option.name) && (!option.needs || !method.weight || option.needs == weight);
}

void require_used(std::span<const std::string> names, const MapOptions& options) {
  for (const MethodOption& option : kOptions) {
    if (!option.is_set(options)) continue;
    bool offered = false;
    bool used = false;
    for (const std::string& name : names) {
      offered = offered || find_method(name).offers(option.name);
      used = used || uses(find_method(name), option, options);
    }
    if (used) continue;
    const std::string unless =
        offered ? fmt::format(", unless the weight is {}", name_of(*option.needs)) : "";
    throw OptionError(
        fmt::format("{} is not used by {}{}", option.name, fmt::join(names, " or "), unless));
  }
}

void require_in_range(const MapOptions& options) {
  const auto require = [](const auto& value, auto holds, std::string_view rule) {
    if (value && !holds(*value)) throw OptionError(fmt::format("{}, not {}", rule, *value));
  };
  const auto positive = [](double value) { return value > 0 && std::isfinite(value); };
  require(std::optional(options.dimensions), positive, "the map needs at least 1 dimension");
  require(options.neighbors, positive, "neighbors must be at least 1");
  require(options.patch_size, positive, "patch_size must be at least 1");
  require(
      options.overlap, [](double value) { return value > 0 && value < 1; },
      "overlap must be above 0 and below 1");
  require(options.radius, positive, "radius must be a number above 0");
  require(
      options.tradeoff, [](double value) { return value >= 0 && value <= 1; },
      "tradeoff must be from 0 to 1");
  require(
      options.locality, [](double value) { return value > 0 && value <= 1; },
      "locality must be above 0 and at most 1");
  require(
      options.landmarks, [&](int count) { return count > options.dimensions; },
      "landmarks must be more than the map's dimensions");
  require(options.bandwidth, positive, "bandwidth must be a number above 0");
  require(
      options.density_normalization, [](double value) { return value >= 0 && value <= 1; },
      "the density normalization must be from 0 to 1");
  require(
      options.diffusion_time, [](int steps) { return steps >= 0; },
      "the diffusion time must be at least 0");
  require(options.grid, [](int side) { return side >= 2; }, "grid must be at least 2");
}

}  // namespace

Weight parse_weight(std::string_view name) { return find_named(kWeights, "weight", name).value; }

std::string_view name_of(Weight weight) { return name_in(kWeights, weight); }

Patches parse_patches(std::string_view name) {
  return find_named(kPatches, "kind of patches", name).value;
}

std::string_view name_of(Patches patches) { return name_in(kPatches, patches); }

std::map<std::string, std::string> describe(const MapOptions& options) {
  std::map<std::string, std::string> texts;
  for (const MethodOption& option : kOptions) {
    std::string text = option.is_set(options) ? option.text(options) : "";
    if (!text.empty()) texts.emplace(option.name, std::move(text));
  }
  return texts;
}

Engine parse_engine(std::string_view name) { return find_named(kEngines, "engine", name).value; }

std::string_view name_of(Engine engine) { return name_in(kEngines, engine); }

void validate(const MapOptions& options) {
  find_method(options.method);
  require_used({&options.method, 1}, options);
  require_in_range(options);
  if (options.neighbors && options.radius) {
    throw OptionError("neighbors and radius both say where the step ends; give only one");
  }
  if (options.init && options.init->cols != static_cast<std::size_t>(options.dimensions)) {
    throw InputError(fmt::format("the starting map has {} columns, but the map is to have {}",
                                 options.init->cols, options.dimensions));
  }
}

std::vector<MapOptions> options_for_each(std::span<const std::string> names,
                                         const MapOptions& shared) {
  require_used(names, shared);
  std::vector<MapOptions> each;
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) {
      throw OptionError(fmt::format("the method {} is given twice", name));
    }
    MapOptions& own = each.emplace_back(shared);
    own.method = name;
    for (const MethodOption& option : kOptions) {
      if (!uses(find_method(name), option, shared)) option.clear(own);
    }
    validate(own);
  }
  return each;
}

}  // namespace truemap
