#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
};

/// For an id column of this name.
IdSource id_source_of(std::string_view name);

/// `text_columns` are text by their type in the file, whatever they hold.
Roles assign_roles(const Layout& layout, Purpose purpose, const InputOptions& options,
                   const std::vector<std::string>& text_columns);

}  // namespace truemap::io
