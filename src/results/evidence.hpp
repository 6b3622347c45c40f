#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "truemap/findings.hpp"

namespace truemap {

using EvidenceValue = std::variant<std::int64_t, double, std::string, std::vector<Index>>;

/// A finding's own figures and then those of its gap's test, by the names that users see. A number
/// that is unknown is left out.
std::vector<std::pair<std::string, EvidenceValue>> evidence_of(const Finding& finding);

}  // namespace truemap
