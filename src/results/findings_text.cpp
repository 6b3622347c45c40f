#include "results/findings_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "results/layout.hpp"

namespace truemap {
namespace {

constexpr std::size_t kMostTableRows = 30;

std::string with_rest(const TextTable& table, std::string_view alignment, std::size_t rows) {
  if (table.size() == 1) return "";
  const std::size_t rest = rows + 1 - table.size();
  return '\n' + table_text(table, alignment) +
         (rest == 0 ? "" : fmt::format("  and {} more\n", rest));
}

std::string group_table(const Grouping& grouping) {
  const bool has_features = std::ranges::any_of(
      grouping.groups, [](const Group& group) { return !group.features.empty(); });
  TextTable table{{grouping.column.empty() ? "Groups" : grouping.column, "points", "pieces",
                   "data spread", "map spread", "inner order", has_features ? "high in" : ""}};
  for (const Group& group : grouping.groups) {
    if (table.size() > kMostTableRows) break;
    const std::string about = group.estimated ? "~" : "";
    // What rounds to zero has no sign.
    const double order = std::abs(group.inner_order) < 0.005 ? 0 : group.inner_order;
    table.push_back({group.name, std::to_string(group.size), std::to_string(group.pieces),
                     about + number_text(group.data_spread), number_text(group.map_spread),
                     std::isnan(order) ? "" : fmt::format("{}{:.2f}", about, order),
                     fmt::to_string(fmt::join(group.features, ", "))});
  }
  std::string text = with_rest(table, "nrrrrrn", grouping.groups.size());
  if (!grouping.order_kept) return text;
  return text + paragraph(fmt::format(
                    "Of all \"a is nearer to b than to c\" among these, the map has {}{} right.",
                    grouping.distances_estimated ? "~" : "", percent_text(*grouping.order_kept)));
}

std::string gap_table(std::vector<Gap> gaps) {
  std::ranges::stable_partition(
      gaps, [](const Gap& gap) { return gap.evidence.verdict != GapVerdict::Real; });
  TextTable table{{"Gap between islands", "is", "links across", "valley"}};
  for (const Gap& gap : gaps) {
    if (table.size() > kMostTableRows) break;
    const GapEvidence& found = gap.evidence;
    table.push_back({fmt::format("{} and {}", gap.a, gap.b), std::string(name_of(found.verdict)),
                     std::to_string(found.links),
                     std::isnan(found.valley) ? "" : fmt::format("{:.2f}", found.valley)});
  }
  return with_rest(table, "llrr", gaps.size());
}

std::string doubt_table(const Grouping& grouping, const Annotations& annotations) {
  TextTable table{{"Doubtful labels", "label", "suggested", "support"}};
  for (const LabelDoubt& doubt : grouping.doubts) {
    if (table.size() > kWorstPointsListed) break;
    table.push_back({annotations.id_of(doubt.row), grouping.groups[doubt.label].name,
                     grouping.groups[doubt.suggested].name, percent_text(doubt.support)});
  }
  return with_rest(table, "nnnr", grouping.doubts.size());
}

}  // namespace

std::string finding_lines(const Findings& findings, bool all) {
  constexpr std::ptrdiff_t kMostLines = 8;
  const std::vector<Finding>& list = findings.list();
  // One finding may say all that the overview does.
  const bool is_told =
      findings.clustering.clusters == 1 && std::ranges::any_of(list, [&](const Finding& finding) {
        return finding.kind == FindingKind::FalseGap &&
               finding.evidence.at("islands") ==
                   static_cast<double>(findings.clustering.islands.size());
      });
  std::string lines;
  std::size_t told = 0;
  for (; told < list.size(); ++told) {
    std::string next = paragraph(list[told].text, 76, "    ");
    next[2] = is_fault(list[told].kind) ? '!' : '-';
    if (!all && told > 0 && std::ranges::count(lines + next, '\n') > kMostLines) break;
    lines += next;
  }
  if (told < list.size()) {
    lines += fmt::format("    {} more in {}.\n", list.size() - told,
                         spelled("--details", ".findings", "$findings"));
  }
  return (is_told ? "" : paragraph(findings.overview)) + lines;
}

std::string finding_tables(const Findings& findings, const Annotations& annotations) {
  const Grouping& grouping = findings.groupings.front();
  return group_table(grouping) + gap_table(findings.clustering.gaps) +
         doubt_table(grouping, annotations);
}

}  // namespace truemap
