#include "cli/summary.hpp"

#include <fmt/core.h>

#include <vector>

#include "cli/text.hpp"
#include "truemap/verdict.hpp"

namespace truemap::cli {
namespace {

std::string marked(bool is_estimate, const std::string& figure) {
  return is_estimate ? '~' + figure : figure;
}

// A diagnosis as text, with each estimate marked.
struct Figures {
  explicit Figures(const Diagnosis& found)
      : trustworthiness(marked(found.estimated, score_text(found.trustworthiness))),
        continuity(marked(found.estimated, score_text(found.continuity))),
        kept(marked(found.estimated, percent_text(found.neighbors_kept))),
        false_stress(marked(found.estimated, number_text(found.false_neighbor_stress))),
        tear_stress(marked(found.estimated, number_text(found.tear_stress))),
        scale(marked(found.estimated, number_text(found.scale))),
        sammon(marked(found.estimated, fmt::format("{:.4g}", found.sammon_stress))),
        spearman(marked(found.sampled_pairs > 0, fmt::format("{:.2f}", found.distance_spearman))),
        stretch(marked(found.sampled_pairs > 0, number_text(found.median_stretch))) {}

  std::string trustworthiness, continuity, kept, false_stress, tear_stress, scale, sammon, spearman,
      stretch;
};

std::string score_table(const Diagnosis& found) {
  const Figures figures(found);
  Table table{
      {"Trustworthiness", figures.trustworthiness, "1 is no false neighbours (only look close)"},
      {"Continuity", figures.continuity, "1 is no tears (only look far apart)"},
      {"Neighbours kept", figures.kept,
       fmt::format("of the {} nearest (R_NX {})", found.k,
                   marked(found.estimated, fmt::format("{:.2f}", found.r_nx)))},
      {"Distance order", figures.spearman, "rank correlation of map and data distances"},
      {"Median stretch", figures.stretch, "map distance over data distance"},
      {"False-neighbour stress", figures.false_stress,
       "squared errors within σ = " + number_text(found.sigma) + " in the map"},
      {"Tear stress", figures.tear_stress, "the same, within σ in the data"},
      {"Scale", figures.scale, "multiplies map distances in those two"},
      {"Sammon stress", figures.sammon, "0 is all distances kept"}};
  return table_text(table, "lrl");
}

std::string interval_lines(const Diagnosis& found) {
  Table table;
  for (const auto& [name, interval] : found.intervals) {
    table.push_back(
        {"95% interval of " + name, fmt::format("{:.5g} to {:.5g}", interval.low, interval.high)});
  }
  return table.empty() ? "" : '\n' + table_text(table, "ll");
}

std::string worst_point_table(const Diagnosis& found, const Annotations& annotations) {
  const bool has_label = !annotations.labels.empty();
  Table table{{"Worst points", has_label ? cell_text(annotations.labels[0].name) : "",
               "trustworthiness", "continuity"}};
  for (const Index row : worst_points(found.points, kWorstPointsListed)) {
    table.push_back({cell_text(annotations.id_of(row)),
                     has_label ? cell_text(annotations.labels[0].values[row]) : "",
                     marked(found.estimated, score_text(found.points.trustworthiness[row])),
                     marked(found.estimated, score_text(found.points.continuity[row]))});
  }
  return table.size() == 1 ? "" : '\n' + table_text(table, "llrr");
}

std::string map_summary(const Entry& entry, const Annotations& annotations) {
  const Verdict verdict = verdict_of(entry.diagnosis);
  return fmt::format("\n{}: {}\n{}{}\n{}{}{}", printable(entry.name), verdict.headline,
                     paragraph(fmt::format("{} {} {} {}", verdict.advice, verdict.false_neighbors,
                                           verdict.tears, verdict.distances)),
                     paragraph(entry.map.summary), score_table(entry.diagnosis),
                     interval_lines(entry.diagnosis),
                     worst_point_table(entry.diagnosis, annotations));
}

std::string comparison(const Results& results) {
  Table table{{"", "trust-", "", "", "distance", "false", "tear", ""},
              {"", "worthiness", "continuity", "kept", "order", "stress", "stress", "scale"}};
  for (const Entry& entry : results.entries) {
    const Figures figures(entry.diagnosis);
    table.push_back(
        {entry.tradeoff ? fmt::format("λ = {:.3g}", *entry.tradeoff) : cell_text(entry.name),
         figures.trustworthiness, figures.continuity, figures.kept, figures.spearman,
         figures.false_stress, figures.tear_stress, figures.scale});
  }
  return '\n' + table_text(table, "lrrrrrrr");
}

std::string failure_lines(std::span<const Failure> failures) {
  std::string text = failures.empty() ? "" : "\nNo map came from:\n";
  for (const auto& [method, reason] : failures) {
    text += paragraph(printable(fmt::format("{}: {}.", method, reason)));
  }
  return text;
}

std::string estimate_line(std::span<const Entry> entries) {
  std::string line;
  for (const Entry& entry : entries) {
    if (entry.diagnosis.estimated) return "~ marks an estimate from a sample.\n";
    if (entry.diagnosis.sampled_pairs > 0) {
      line = fmt::format("~ marks an estimate from {} random pairs. The rest is exact.\n",
                         entry.diagnosis.sampled_pairs);
    }
  }
  return line;
}

}  // namespace

std::string note_lines(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) text += "Note: " + printable(note) + '\n';
  return text;
}

std::string input_summary(const io::DataSet& input, const Data& data) {
  return printable(input.summary) + '\n' + note_lines(input_notes(input, data));
}

std::string result_summary(const Results& results) {
  const Annotations& annotations = results.input.annotations;
  std::string text = note_lines(map_notes(results));
  if (results.sweep != nullptr) {
    const Entry& best = results.entries[results.sweep->suggested];
    text += comparison(results);
    text += fmt::format("\nSuggested: --tradeoff {}, for {}.\n", *best.tradeoff, kSuggestionRule);
    text += map_summary(best, annotations);
  } else if (results.ranking != nullptr) {
    text += comparison(results) + failure_lines(results.ranking->failures);
    text += fmt::format("\nThe first has {}.\n", kSuggestionRule);
    text += map_summary(results.entries[0], annotations);
  } else if (results.moves != nullptr) {
    text += map_summary(results.entries[1], annotations) + comparison(results);
  } else {
    for (const Entry& entry : results.entries) text += map_summary(entry, annotations);
    if (results.entries.size() > 1) text += comparison(results);
  }
  return text + '\n' + estimate_line(results.entries);
}

}  // namespace truemap::cli
