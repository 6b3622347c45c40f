#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

namespace truemap {

/// A table to explain rows by. It need not be the one that was mapped. NaN is a missing value.
struct Features {
  DataView values;
  std::vector<std::string> names;  ///< Or none, for columns that are counted from 1.
  /// Where each row of the data is in `values`. Empty if both are in one order.
  std::vector<Index> rows;

  std::size_t size() const { return rows.empty() ? row_count(values) : rows.size(); }
};

/// Which words each text contains, in lower case.
struct Words {
  explicit Words(std::span<const std::string> texts);

  /// It lasts as long as this object.
  Features features() const { return {contained.view(), words}; }

  SparseMatrix contained;
  std::vector<std::string> words;
};

/// Those of the first label that is free text, if there is one.
std::optional<Words> words_of(const Annotations& annotations);

struct FeatureContrast {
  std::size_t column = 0;
  std::string feature;
  /// The area under the ROC curve: the chance that a row inside has a higher value than one
  /// outside, with ties counted as half. NaN, like a mean, where a side has no value.
  double auc = 0;
  double mean_inside = 0;
  double mean_outside = 0;
};

/// How each feature sets `rows` apart from `against`, or else from all other rows. The farthest
/// `auc` from a half comes first. Throws `InputError` for a row that is not there, a row that is on
/// both sides, or an empty side. Hashed features leave out their empty columns, unless named.
std::vector<FeatureContrast> explain(const Features& features, std::span<const Index> rows,
                                     std::optional<std::span<const Index>> against = {},
                                     const RunOptions& run = {});

}  // namespace truemap
