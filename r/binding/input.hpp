#pragma once

#include <vector>

#include "call.hpp"
#include "results/feature_source.hpp"
#include "truemap/results.hpp"

namespace truemap::r {

/// The request's `data`, with its `descriptions` as labels.
io::DataSet data_set_in(const Call& call, io::InputOptions options);

/// A request's data, maps and features, joined and prepared. Make it once the call has taken its
/// own settings, so that a wrong one is refused before any work.
class Input {
 public:
  explicit Input(Call& call);

  const io::DataSet& set() const { return set_; }
  const Data& data() const { return data_; }
  /// Not yet checked.
  std::vector<CheckedMap>& maps() { return maps_; }
  const FeatureSource& features() const { return features_; }

  /// Gives `map` its scores and, if it is to have them, its findings for so many label columns.
  void judge(CheckedMap& map, const CheckOptions& options, bool findings,
             std::size_t groupings = 1) const;
  /// Those of the data, of its joins and of `maps`.
  std::vector<std::string> notes(std::vector<CheckedMap> maps) const;

 private:
  const RunOptions& run_;
  io::InputOptions options_;
  io::DataSet set_;
  std::vector<CheckedMap> maps_;
  FeatureSource features_;
  Data data_;
};

}  // namespace truemap::r
