#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace truemap::io {

/// A header that programs give to the column of row names: empty, `Unnamed: 0`, `rownames`.
bool is_index_name(std::string_view name);
/// `id`, `#SampleID`, `patient_id`, `barcode` and the like.
bool is_id_name(std::string_view name);

/// "1", "2" and so on, for columns that have no names.
std::vector<std::string> numbered_names(std::size_t count);

/// The columns that `wanted` stands for, if any: a name, a number from 1, a range or a prefix.
std::vector<std::size_t> match_columns(const std::vector<std::string>& names,
                                       std::string_view wanted);
/// The columns for all of `wanted`, once each. Throws `InputError` for one that matches none.
std::vector<std::size_t> require_columns(const std::vector<std::string>& names,
                                         const std::vector<std::string>& wanted,
                                         std::string_view option);

}  // namespace truemap::io
