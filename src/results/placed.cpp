#include "results/placed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/run.hpp"
#include "io/advice.hpp"
#include "io/words.hpp"
#include "io/write.hpp"
#include "results/layout.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::string worst_placed_table(const Placed& placed) {
  const Placement& found = placed.placement;
  TextTable table{{"Worst points", "trustworthiness", "continuity", "remoteness", "nearest"}};
  for (const Index row : placed.worst()) {
    table.push_back({placed.input.annotations.id_of(row), score_text(found.trustworthiness[row]),
                     score_text(found.continuity[row]), number_text(found.remoteness[row]),
                     placed.model.origin.annotations.id_of(found.nearest[row])});
  }
  return table.size() == 1 ? "" : '\n' + table_text(table, "nrrrn");
}

}  // namespace

io::InputOptions options_for_new_rows(io::InputOptions options, const ModelInfo& model) {
  const bool is_matrix = model.metric == Metric::Precomputed;
  if (options.distances && !is_matrix) {
    throw InputError(fmt::format("{} given, but the model was fitted on features",
                                 io::advice("--distances was", "distances were")));
  }
  if (is_matrix && options.missing != io::Missing::Error) {
    throw OptionError(fmt::format("{} is for features; an unknown distance is simply left out",
                                  io::advice("--missing", "missing")));
  }
  // Distances to the fitted rows are a plain table, and the means to fill in are the model's.
  options.distances = false;
  if (is_matrix || options.missing == io::Missing::Mean) options.missing = io::Missing::Keep;
  options.fitted = {model.columns,
                    model.column_names,
                    {},
                    model.origin.id_column,
                    model.origin.columns_were_chosen};
  for (const LabelColumn& label : model.origin.annotations.labels) {
    options.fitted->labels.push_back(label.name);
  }
  return options;
}

double Placed::trustworthiness() const { return mean_of(placement.trustworthiness); }

double Placed::continuity() const { return mean_of(placement.continuity); }

std::size_t Placed::unfamiliar() const {
  return static_cast<std::size_t>(std::ranges::count(placement.unfamiliar, true));
}

std::vector<Index> Placed::worst() const {
  return worst_points(
      {.trustworthiness = placement.trustworthiness, .continuity = placement.continuity},
      kWorstPointsListed);
}

std::vector<std::string> Placed::notes() const {
  std::vector<std::string> all = input.notes;
  all.insert(all.end(), placement.notes.begin(), placement.notes.end());
  return all;
}

std::string placed_summary(const Placed& placed) {
  const TextTable scores{
      {"Trustworthiness", score_text(placed.trustworthiness()),
       fmt::format("1 is no false neighbours among the {} nearest", placed.placement.k)},
      {"Continuity", score_text(placed.continuity()), "1 is no tears"},
      {"Unfamiliar rows", std::to_string(placed.unfamiliar()),
       fmt::format("chance gives {:g}% of the rows", 100 * kUnfamiliarBelow)}};
  return fmt::format("{}\n{}\nPlaced {} on the {} map of {} rows.\n{}\n{}{}\n",
                     printable(placed.input.summary), note_lines(placed.notes()),
                     io::counted(placed.input.rows(), "row"), printable(placed.model.method),
                     placed.model.map.coordinates.rows, paragraph(placed.placement.summary),
                     table_text(scores, "lrl"), worst_placed_table(placed));
}

std::string placed_table(const Placed& placed, const std::string& path, bool with_familiarity,
                         const RunOptions& run) {
  Run work(run);
  const Placement& found = placed.placement;
  io::TableWriter table(path);
  table.text("map").text("id");
  for (const std::string& name : io::coordinate_names(found.coordinates.cols)) table.text(name);
  table.text("trustworthiness").text("continuity").text("remoteness").text("nearest");
  if (with_familiarity) table.text("familiarity");
  table.end_row();
  for (std::size_t row = 0; row < found.coordinates.rows; ++row) {
    work.poll();
    table.text(placed.model.method).text(placed.input.annotations.id_of(row));
    for (const double coordinate : found.coordinates.row(row)) table.number(coordinate);
    table.number(found.trustworthiness[row]).number(found.continuity[row]);
    table.number(found.remoteness[row]);
    table.text(placed.model.origin.annotations.id_of(found.nearest[row]));
    if (with_familiarity) table.number(found.familiarity[row]);
    table.end_row();
  }
  return table.take();
}

}  // namespace truemap
