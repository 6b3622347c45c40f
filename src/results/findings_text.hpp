#pragma once

#include <string>

#include "truemap/results.hpp"

/// Findings, laid out for a terminal.
namespace truemap {

/// As many of the first as fit half a screen, or all.
std::string finding_lines(const Findings& findings, bool all);
/// The groups, the gaps that are not real, and the most doubtful labels.
std::string finding_tables(const Findings& findings, const Annotations& annotations);

}  // namespace truemap
