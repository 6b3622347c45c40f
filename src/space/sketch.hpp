#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// Makes the sketch of some dense rows when it is first asked for. Several threads may share it.
class SketchCache {
 public:
  /// `distances` are those that `formula` gives for `rows`, and the same in every call. Null where
  /// the rows are few or narrow, or where a trial shows that a sketch would be wrong or slow.
  std::shared_ptr<const Distances> get(const Distances& distances, const kernels::Formula& formula,
                                       const kernels::PointRows& rows, Run& run);

 private:
  std::mutex mutex_;
  std::optional<std::shared_ptr<const Distances>> made_;
};

/// How many of the nearest by a sketch hold nearly all of the true nearest `k`.
constexpr std::size_t candidates_for(std::size_t k) { return k + k / 4 + 1; }

/// The sketch of `distances` if they have one, and else they themselves.
std::shared_ptr<const Distances> sketch_or_same(const Distances& distances, Run& run);

}  // namespace truemap
