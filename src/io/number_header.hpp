#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/records.hpp"

namespace truemap::io {

/// Whether the numbers that a first line has in `columns` name them, as pandas's 0, 1, 2 do. Others
/// that look like years or wavelengths are an error where `may_ask`.
bool numbers_are_header(const Record& first, std::span<const Record> body,
                        const std::vector<std::size_t>& columns, bool may_ask,
                        std::vector<std::string>& notes);

}  // namespace truemap::io
