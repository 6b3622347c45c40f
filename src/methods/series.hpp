#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "truemap/error.hpp"
#include "truemap/run.hpp"
#include "truemap/sweep.hpp"

/// What the calls that make several maps share.
namespace truemap {

/// `run` for the map at `position` of `count`, with the progress of the whole series as its own.
inline RunOptions within_series(RunOptions run, std::string stage, std::size_t position,
                                std::size_t count) {
  if (!run.on_progress) return run;
  const double done = static_cast<double>(position) / static_cast<double>(count);
  run.on_progress = [tell = std::move(run.on_progress), stage = std::move(stage),
                     done](const Progress&) { return tell({stage, done}); };
  return run;
}

/// Why `work` failed, if it did, so that one map's failure stops no other.
template <class Work>
std::optional<std::string> failure_of(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "there is not enough memory";
  }
}

/// What `kSuggestionRule` ranks by.
inline double merit_of(const SweepEntry& entry) {
  return entry.diagnosis.trustworthiness + entry.diagnosis.continuity;
}

}  // namespace truemap
