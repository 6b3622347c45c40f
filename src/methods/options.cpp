#include <fmt/format.h>

#include <algorithm>

#include "methods/table.hpp"
#include "options/option.hpp"

namespace truemap {
namespace {

bool uses(const Method& method, const OptionInfo& option, const MapOptions& options) {
  const std::optional<Weight> weight = options.weight ? options.weight : method.weight;
  return option.methods.empty() || (method.offers(option.name) &&
                                    (!option.needs || !method.weight || option.needs == weight));
}

void require_used(std::span<const std::string> names, const MapOptions& options) {
  for (const auto& option : options_of<MapOptions>()) {
    if (option.get(options).index() == 0) continue;
    bool offered = false;
    bool used = false;
    for (const std::string& name : names) {
      offered = offered || find_method(name).offers(option.name);
      used = used || uses(find_method(name), option, options);
    }
    if (used) continue;
    const std::string unless =
        offered ? fmt::format(", unless the weight is {}", name_of(*option.needs)) : "";
    throw OptionError(fmt::format("{} is not used by {}{}", spelled(option.name),
                                  fmt::join(names, " or "), unless));
  }
}

}  // namespace

void validate(const MapOptions& options) {
  find_method(options.method);
  require_used({&options.method, 1}, options);
  require_in_range(options);
  if (options.neighbors && options.radius) {
    throw OptionError(fmt::format("{} and {} both say where the step ends; give only one",
                                  spelled("neighbors"), spelled("radius")));
  }
  if (options.landmarks && *options.landmarks <= options.dimensions) {
    throw OptionError(fmt::format("{} must be more than the map's dimensions, not {}",
                                  spelled("landmarks"), *options.landmarks));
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
    for (const auto& option : options_of<MapOptions>()) {
      if (!uses(find_method(name), option, shared)) option.set(own, {});
    }
    validate(own);
  }
  return each;
}

}  // namespace truemap
