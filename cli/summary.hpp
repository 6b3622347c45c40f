#pragma once

#include <cstddef>
#include <string>

#include "cli/results.hpp"

namespace truemap::cli {

inline constexpr std::size_t kWorstPointsListed = 5;

std::string note_lines(const std::vector<std::string>& notes);
/// What was read, and the notes on it.
std::string input_summary(const io::DataSet& input, const Data& data);
/// The scores, what they mean, and the worst points.
std::string result_summary(const Results& results);

}  // namespace truemap::cli
