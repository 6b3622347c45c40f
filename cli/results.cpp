#include "cli/results.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "cli/signals.hpp"
#include "io/write.hpp"
#include "truemap/plot.hpp"

namespace truemap::cli {
namespace {

struct ScoreColumn {
  std::string_view name;
  std::vector<double> PointScores::* values;
};
constexpr std::array<ScoreColumn, 5> kScoreColumns{{
    {"trustworthiness", &PointScores::trustworthiness},
    {"continuity", &PointScores::continuity},
    {"false_neighbor_pressure", &PointScores::false_neighbor_pressure},
    {"tear_pressure", &PointScores::tear_pressure},
    {"pressure", &PointScores::pressure},
}};

bool contains(const std::vector<std::string>& notes, const std::string& note) {
  return std::ranges::find(notes, note) != notes.end();
}

std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<std::string> notes_of(const Entry& entry) {
  return joined(entry.map.notes, entry.diagnosis.notes);
}

std::vector<std::string> method_column_names(std::span<const Entry> entries) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    for (const PointColumn& column : entry.map.columns) {
      if (!contains(names, column.name)) names.push_back(column.name);
    }
  }
  return names;
}

void write_method_cell(io::TableWriter& table, const Entry& entry, std::size_t row,
                       const std::string& name) {
  const auto column = std::ranges::find(entry.map.columns, name, &PointColumn::name);
  table.number(column == entry.map.columns.end() ? std::numeric_limits<double>::quiet_NaN()
                                                 : column->values[row]);
}

void write_point(io::TableWriter& table, const Entry& entry, std::size_t row,
                 std::size_t dimensions) {
  const Matrix& map = entry.map.coordinates;
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    table.number(axis < map.cols ? map(row, axis) : std::numeric_limits<double>::quiet_NaN());
  }
  for (const ScoreColumn& column : kScoreColumns) {
    table.number((entry.diagnosis.points.*column.values)[row]);
  }
}

}  // namespace

std::vector<std::string> input_notes(const io::DataSet& input, const Data& data) {
  return joined(input.notes, data.notes());
}

std::vector<std::string> map_notes(const Results& results) {
  const std::span<const Entry> entries = results.entries;
  std::vector<std::string> seen;
  std::vector<std::string> notes = results.init_notes;
  for (const Entry& entry : entries) {
    for (const std::string& note : notes_of(entry)) {
      if (contains(seen, note)) continue;
      seen.push_back(note);
      std::string names;
      std::size_t count = 0;
      for (const Entry& other : entries) {
        if (contains(notes_of(other), note)) names += (count++ == 0 ? "" : ", ") + other.name;
      }
      notes.push_back(count == entries.size() ? note : names.append(": ").append(note));
    }
  }
  return notes;
}

std::string points_table(const Results& results, const std::string& path) {
  std::size_t dimensions = 2;
  bool any_estimated = false;
  for (const Entry& entry : results.entries) {
    dimensions = std::max(dimensions, entry.map.coordinates.cols);
    any_estimated = any_estimated || entry.diagnosis.estimated;
  }
  io::TableWriter table(path);
  table.text("map").text("id");
  for (const std::string& name : io::coordinate_names(dimensions)) table.text(name);
  for (const ScoreColumn& column : kScoreColumns) table.text(column.name);
  if (any_estimated) table.text("estimated");
  const std::vector<std::string> method_columns = method_column_names(results.entries);
  for (const std::string& name : method_columns) table.text(name);
  table.end_row();

  for (const Entry& entry : results.entries) {
    for (std::size_t row = 0; row < results.data.size(); ++row) {
      stop_if_asked();
      table.text(entry.name).text(results.input.annotations.id_of(row));
      write_point(table, entry, row, dimensions);
      if (any_estimated) table.text(entry.diagnosis.estimated ? "true" : "false");
      for (const std::string& name : method_columns) write_method_cell(table, entry, row, name);
      table.end_row();
    }
  }
  return table.take();
}

std::string figure(const Results& results, const RunOptions& run) {
  if (results.sweep != nullptr) return plot_sweep(results.data, *results.sweep, run);
  if (results.ranking != nullptr) return plot_comparison(results.data, *results.ranking, run);
  std::vector<CheckedMap> maps;
  for (const Entry& entry : results.entries) {
    maps.push_back({entry.name, entry.map.coordinates, entry.diagnosis});
  }
  return plot_maps(results.data, maps, results.input.annotations, run);
}

}  // namespace truemap::cli
