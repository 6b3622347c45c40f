#include "results/evidence.hpp"

#include <cmath>

namespace truemap {

std::vector<std::pair<std::string, EvidenceValue>> evidence_of(const Finding& finding) {
  std::vector<std::pair<std::string, EvidenceValue>> all;
  for (const auto& [name, value] : finding.evidence) {
    const bool is_count = value == std::floor(value) && std::abs(value) < 1e15;
    all.emplace_back(name, is_count ? EvidenceValue(static_cast<std::int64_t>(value)) : value);
  }
  if (const auto& gap = finding.gap) {
    all.emplace_back("verdict", std::string(name_of(gap->verdict)));
    all.emplace_back("links", static_cast<std::int64_t>(gap->links));
    all.emplace_back("valley", gap->valley);
    all.emplace_back("p", gap->p);
    all.emplace_back("points", static_cast<std::int64_t>(gap->points));
    all.emplace_back("counts_a", gap->counts_a);
    all.emplace_back("counts_b", gap->counts_b);
  }
  std::erase_if(all, [](const auto& entry) {
    const double* number = std::get_if<double>(&entry.second);
    return number != nullptr && !std::isfinite(*number);
  });
  return all;
}

}  // namespace truemap
