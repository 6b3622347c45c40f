#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table.hpp"

/// The rules for files, applied to tables that a program holds.
namespace truemap::io {

/// A data frame, or else an array.
struct HeldTable {
  std::string name;  ///< For messages.
  std::vector<ForeignColumn> columns;
  std::optional<Numbers> array;
  std::vector<std::string> array_columns;
  std::vector<std::string> row_names;
  /// `Index` where the names may be no more than the rows' numbers, now or earlier.
  IdSource id_source = IdSource::None;
};

/// As `load_data`. The columns of `descriptions` become the first labels.
DataSet take_data(HeldTable table, std::vector<HeldTable> descriptions,
                  const InputOptions& options);

/// As `load_maps`.
std::vector<LoadedMap> take_maps(std::vector<HeldTable> maps, DataSet& data,
                                 const InputOptions& options);

/// As `load_features`.
LoadedFeatures take_features(HeldTable table, const DataSet& data, const InputOptions& options);

}  // namespace truemap::io
