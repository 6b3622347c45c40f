#include "truemap/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "diagnose/calibration.hpp"
#include "methods/series.hpp"
#include "multiscale/layout.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// The space keeps what it finds, and a longer exact list serves all who need a shorter one.
void search_once(const Data& data, const CompareOptions& options, const RunOptions& run) {
  auto longest =
      static_cast<std::size_t>(std::max({kDefaultNeighbors, options.map.neighbors.value_or(0),
                                         choose_k(options.check, data.size()) + 1}));
  if (options.methods.empty() || std::ranges::count(options.methods, "multiscale") > 0) {
    longest = std::max(longest, nearest_linked(data.size()));
  }
  Run work(run);
  data.space().searched(std::min(longest, data.size() - 1), work);
}

}  // namespace

Comparison compare(const Data& data, const CompareOptions& options, const RunOptions& run) {
  const std::vector<MapOptions> planned =
      options_for_each(options.methods.empty() ? method_names() : options.methods, options.map);
  search_once(data, options, run);

  Comparison result;
  for (std::size_t position = 0; position < planned.size(); ++position) {
    const std::string& method = planned[position].method;
    const RunOptions inner = within_series(run, "Mapping by " + method, position, planned.size());
    const auto failure = failure_of([&] {
      SweepEntry entry{.name = method, .method = method};
      entry.map = make_map(data, planned[position], inner);
      entry.diagnosis = check(data, entry.map.coordinates, options.check, inner);
      result.entries.push_back(std::move(entry));
    });
    if (failure) result.failures.push_back({method, *failure});
  }
  if (result.entries.empty()) {
    throw InputError(fmt::format("no method could map the data; {} says: {}",
                                 result.failures[0].method, result.failures[0].reason));
  }
  std::ranges::stable_sort(result.entries, std::greater(), merit_of);
  return result;
}

}  // namespace truemap
