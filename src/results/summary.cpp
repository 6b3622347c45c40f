#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/spelling.hpp"
#include "results/findings_text.hpp"
#include "results/layout.hpp"
#include "truemap/results.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

std::string marked(bool is_estimate, const std::string& figure) {
  return is_estimate ? '~' + figure : figure;
}

std::string score_table(const Diagnosis& found, bool all) {
  constexpr std::array kMain{"trustworthiness", "continuity", "neighbors_kept",
                             "distance_spearman"};
  TextTable table;
  for (const Score& score : scores_of(found)) {
    if (!all && std::ranges::count(kMain, score.name) == 0) continue;
    table.push_back({std::string(score.title), marked(score.estimated, score.text), score.meaning});
  }
  return table_text(table, "lrl");
}

std::string interval_lines(const Diagnosis& found) {
  TextTable table;
  for (const auto& [name, interval] : found.intervals) {
    const std::vector<std::string> ends = ends_text(interval.low, interval.high, 5);
    table.push_back({"95% interval of " + name, ends[0] + " to " + ends[1]});
  }
  return table.empty() ? "" : '\n' + table_text(table, "ll");
}

std::string worst_point_table(const Diagnosis& found, const Annotations& annotations) {
  const bool has_label = !annotations.labels.empty();
  TextTable table{{"Worst points", has_label ? annotations.labels[0].name : "", "trustworthiness",
                   "continuity"}};
  for (const Index row : worst_points(found.points, kWorstPointsListed)) {
    table.push_back({annotations.id_of(row), has_label ? annotations.labels[0].values[row] : "",
                     marked(found.estimated, score_text(found.points.trustworthiness[row])),
                     marked(found.estimated, score_text(found.points.continuity[row]))});
  }
  if (table.size() == 1) return "";
  const std::vector<std::string> none;
  return '\n' + table_text(table, "nnrr", has_label ? annotations.labels[0].values : none);
}

std::string map_summary(const CheckedMap& map, const Annotations& annotations, bool details) {
  const Verdict verdict = map_verdict(map);
  std::string text = '\n' + paragraph(fmt::format("{}: {}", map.name, verdict.headline), 80, "");
  text += paragraph(details || !map.findings
                        ? fmt::format("{} {} {} {}", verdict.advice, verdict.false_neighbors,
                                      verdict.tears, verdict.distances)
                        : verdict.advice);
  if (map.findings) text += finding_lines(*map.findings, details);
  text += '\n' + score_table(map.diagnosis, details) + paragraph(map.summary);
  if (!details) return text;
  if (map.findings) text += finding_tables(*map.findings, annotations);
  return text + interval_lines(map.diagnosis) + worst_point_table(map.diagnosis, annotations);
}

std::string comparison(const Series& series) {
  constexpr std::array kCompared{
      "trustworthiness",       "continuity",  "neighbors_kept", "distance_spearman",
      "false_neighbor_stress", "tear_stress", "scale"};
  TextTable table{{"", "trust-", "", "", "distance", "false", "tear", ""},
                  {"", "worthiness", "continuity", "kept", "order", "stress", "stress", "scale"}};
  for (const CheckedMap& map : series.maps) {
    table.push_back({map.tradeoff ? fmt::format("λ = {:.3g}", *map.tradeoff) : map.name});
    const std::vector<Score> scores = scores_of(map.diagnosis);
    for (const std::string_view name : kCompared) {
      const Score& score = *std::ranges::find(scores, name, &Score::name);
      table.back().push_back(marked(score.estimated, score.text));
    }
  }
  return '\n' + table_text(table, "nrrrrrrr");
}

std::string failure_lines(std::span<const Failure> failures) {
  std::string text = failures.empty() ? "" : "\nNo map came from:\n";
  for (const auto& [method, reason] : failures) {
    text += paragraph(printable(fmt::format("{}: {}.", method, reason)));
  }
  return text;
}

std::string estimate_line(std::span<const CheckedMap> maps) {
  std::string line;
  for (const CheckedMap& map : maps) {
    if (map.diagnosis.estimated) return "~ marks an estimate from a sample.\n";
    if (map.diagnosis.sampled_pairs > 0) {
      line = fmt::format("~ marks an estimate from {} random pairs. The rest is exact.\n",
                         map.diagnosis.sampled_pairs);
    }
  }
  return line;
}

}  // namespace

std::string summary_text(const Series& series, const Annotations& annotations, bool details) {
  const std::vector<CheckedMap>& maps = series.maps;
  for (const CheckedMap& map : maps)
    require_rows(annotations, map.diagnosis.points.continuity.size());
  std::string text;
  if (series.suggested) {
    const CheckedMap& best = maps.at(*series.suggested);
    text += comparison(series);
    text += fmt::format("\nSuggested: {} {}, for {}.\n", spelled("tradeoff"), best.tradeoff.value(),
                        kSuggestionRule);
    text += map_summary(best, annotations, details);
  } else if (series.failures) {
    text += comparison(series) + failure_lines(*series.failures);
    text += fmt::format("\nThe first has {}.\n", kSuggestionRule);
    text += map_summary(maps.at(0), annotations, details);
  } else {
    for (const CheckedMap& map : maps) {
      if (std::ranges::count(maps, map.name, &CheckedMap::mended_from) > 0) continue;
      text += map_summary(map, annotations, details);
    }
    if (maps.size() > 1) text += comparison(series);
  }
  return text + '\n' + estimate_line(maps);
}

}  // namespace truemap
