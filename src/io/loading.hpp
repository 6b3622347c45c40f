#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "io/table.hpp"

/// The steps of loading that follow the reading of a table. `source` opens their messages.
namespace truemap::io {

/// Throws `OptionError` for what does not go with dissimilarities.
Metric metric_of(const InputOptions& options);

/// Keeps the columns that the options, or a fit, choose as features.
void settle_columns(Table& table, const InputOptions& options);

/// Settles the labels and the missing values. `joined` ends the summary.
DataSet data_set_of(Table table, const Source& source, const InputOptions& options,
                    std::string_view joined = {});

/// With `keeps_missing`, a coordinate may be NaN until `drop_unmapped_rows`.
LoadedMap joined_map(Table table, const Source& source, const DataSet& data,
                     const InputOptions& options, bool keeps_missing);
void drop_unmapped_rows(std::vector<LoadedMap>& maps, DataSet& data);

LoadedFeatures joined_features(DataSet features, const Source& source, const DataSet& data,
                               const InputOptions& options);

}  // namespace truemap::io
