#pragma once

#include <optional>
#include <string>
#include <vector>

#include "truemap/read.hpp"

namespace truemap {

/// What a data set's rows are explained by: a table that was given beside it, the words of its free
/// text, or else its own columns.
class FeatureSource {
 public:
  /// `input` must outlive it.
  FeatureSource(const io::DataSet& input, std::optional<io::LoadedFeatures> given);

  /// Empty for a dissimilarity matrix with nothing else.
  std::optional<Features> features() const;
  /// Those for findings to name. Also empty for numbered columns, which tell a reader nothing.
  std::optional<Features> named_features() const;
  /// The given table, and the notes on it.
  std::optional<Features> given() const;
  std::vector<std::string> notes() const;

 private:
  const io::DataSet& input_;
  std::optional<io::LoadedFeatures> given_;
  std::optional<Words> words_;
};

}  // namespace truemap
