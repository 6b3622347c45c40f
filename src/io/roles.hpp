#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/column_types.hpp"
#include "io/layout.hpp"
#include "truemap/read.hpp"

namespace truemap::io {

/// What a file is read for. Metadata is all text.
enum class Purpose { Data, Map, Metadata };

/// What each column of a table is. Those that are not named here are left unread.
struct Roles {
  std::optional<std::size_t> id;
  IdSource id_source = IdSource::None;
  std::vector<std::size_t> features;
  std::vector<std::size_t> labels;
  std::vector<std::string> notes;
  /// The labels that are categories for their quotes.
  std::vector<std::size_t> factors;
  /// Features and unread columns by which another file may know the rows.
  std::vector<std::size_t> keys;
};

/// For an id column of this name.
IdSource id_source_of(std::string_view name);

Roles assign_roles(const Layout& layout, Purpose purpose, const InputOptions& options,
                   const ColumnTypes& types);

}  // namespace truemap::io
