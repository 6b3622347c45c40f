#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "data/preparation.hpp"
#include "model/archive.hpp"
#include "model/familiarity.hpp"
#include "model/fit_scores.hpp"
#include "model/fitted_rows.hpp"
#include "model/placer.hpp"
#include "truemap/model.hpp"

namespace truemap {

/// Made when it is first asked for, and then kept.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    if (const std::scoped_lock lock(mutex_); held_) return *held_;
    // Made outside the lock, so that a caller who waits for another can still be cancelled.
    std::unique_ptr<const T> made = make();
    const std::scoped_lock lock(mutex_);
    if (!held_) held_ = std::move(made);
    return *held_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const T> held_;
};

/// What stands behind `Model`. All of it is read from the archive, so a model that was just fitted
/// and one from a file cannot differ. What takes time is left until rows are placed.
class ModelState {
 public:
  explicit ModelState(Archive archive);

  const Archive& archive() const { return archive_; }
  const ModelInfo& info() const { return info_; }
  const Preparation& preparation() const { return preparation_; }

  const FittedRows& rows(Run& run) const;
  const Placer& placer(Run& run) const;
  /// For fitted rows that can `queries_for` others.
  const IvfIndex& index(Run& run) const;
  /// For a linear map of features, which needs no `Placer`. Else null.
  const Basis* basis(Run& run) const;
  const MapColumns& map_columns() const;
  /// What a distance is divided by to give a remoteness.
  double wide_gap(Run& run) const;
  const Familiarity& familiarity(Run& run) const;
  /// From fewer fitted rows, which is enough for a warning.
  const Familiarity& rough_familiarity(Run& run) const;

 private:
  Archive archive_;
  ModelInfo info_;
  Preparation preparation_;
  Lazy<FittedRows> rows_;
  Lazy<Placer> placer_;
  Lazy<IvfIndex> index_;
  Lazy<Basis> basis_;
  Lazy<MapColumns> map_columns_;
  Lazy<double> wide_gap_;
  Lazy<Familiarity> familiarity_;
  Lazy<Familiarity> rough_familiarity_;
};

/// Puts all that `ModelState` reads into an archive. The rows come last, once `data` is let go.
Archive archive_fit(Data data, const MapOptions& options, const MapResult& map,
                    const Origin& origin, Run& run);

}  // namespace truemap
