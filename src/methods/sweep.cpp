#include "truemap/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/spelling.hpp"
#include "methods/series.hpp"
#include "methods/table.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr int kMostSteps = 1001;

/// The options of the swept method, and then those of each other method.
std::vector<MapOptions> plan(const SweepOptions& options) {
  if (options.steps < 2 || options.steps > kMostSteps) {
    throw OptionError(fmt::format("{} must be from 2 to {}, not {}", spelled("steps"), kMostSteps,
                                  options.steps));
  }
  if (options.map.tradeoff) throw OptionError("a sweep sets the tradeoff itself");
  if (!find_method(options.map.method).offers("tradeoff")) {
    throw OptionError(fmt::format("{} has no tradeoff to sweep", options.map.method));
  }
  validate(options.check);
  std::vector<std::string> names{options.map.method};
  names.insert(names.end(), options.also.begin(), options.also.end());
  return options_for_each(names, options.map);
}

}  // namespace

namespace parts {

std::size_t count_entries(const SweepOptions& options) {
  return plan(options).size() - 1 + static_cast<std::size_t>(options.steps);
}

SweepEntry make_entry(const Data& data, const SweepOptions& options, std::size_t position,
                      const RunOptions& run) {
  const std::vector<MapOptions> planned = plan(options);
  const auto steps = static_cast<std::size_t>(options.steps);
  MapOptions own = planned.at(position < steps ? 0 : position - steps + 1);
  SweepEntry entry{.name = own.method, .method = own.method};
  if (position < steps) {
    entry.tradeoff = own.tradeoff = static_cast<double>(position) / static_cast<double>(steps - 1);
    entry.name += fmt::format(" λ={:.3g}", *own.tradeoff);
  }
  entry.map = make_map(data, own, run);
  entry.diagnosis = check(data, entry.map.coordinates, options.check, run);
  return entry;
}

Sweep merge(std::vector<SweepEntry> entries) {
  Sweep result{std::move(entries)};
  const auto merit = [](const SweepEntry& entry) { return entry.tradeoff ? merit_of(entry) : -1; };
  std::vector<SweepEntry>& all = result.entries;
  result.suggested =
      static_cast<std::size_t>(std::ranges::max_element(all, {}, merit) - all.begin());

  // Outwards from the suggested map, which stays as `make_map` gave it.
  const auto follow = [&](std::size_t entry, std::size_t leader) {
    all[entry].map.coordinates = align(all[entry].map.coordinates, all[leader].map.coordinates);
    all[entry].map.axes = {};
  };
  for (std::size_t i = result.suggested; i > 0; --i) follow(i - 1, i);
  for (std::size_t i = result.suggested + 1; i < all.size(); ++i) {
    follow(i, all[i].tradeoff ? i - 1 : result.suggested);
  }
  return result;
}

}  // namespace parts

Sweep sweep(const Data& data, const SweepOptions& options, const RunOptions& run) {
  const std::size_t count = parts::count_entries(options);
  std::vector<SweepEntry> entries(count);
  for (std::size_t position = 0; position < count; ++position) {
    entries[position] =
        parts::make_entry(data, options, position, within_series(run, "Sweeping", position, count));
  }
  return parts::merge(std::move(entries));
}

}  // namespace truemap
