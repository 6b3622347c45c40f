#include "model/new_rows.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "io/reshape.hpp"
#include "io/words.hpp"
#include "space/feature_checks.hpp"
#include "space/used_columns.hpp"

namespace truemap {
namespace {

/// What a program calls columns that have no names: 0, 1, 2 or 1, 2, 3.
bool only_counts(const std::vector<std::string>& names) {
  std::size_t next = !names.empty() && names[0] == "1" ? 1 : 0;
  return std::ranges::all_of(names,
                             [&](const auto& name) { return name == std::to_string(next++); });
}

bool is_number(const std::string& name) {
  return name.find_first_not_of("0123456789") == std::string::npos;
}

std::vector<std::string> absent_from(const std::vector<std::string>& present,
                                     std::vector<std::string> names) {
  const std::unordered_set<std::string> known(present.begin(), present.end());
  std::erase_if(names, [&](const std::string& name) { return known.contains(name); });
  return names;
}

std::vector<std::size_t> places_by_name(const std::vector<std::string>& wanted,
                                        const std::vector<std::string>& given) {
  std::unordered_map<std::string, std::size_t> place_of;
  for (const std::string& name : given) {
    if (place_of.emplace(name, place_of.size()).second) continue;
    io::fail("two new columns are named {}, so they cannot be matched by name", io::shown(name));
  }
  if (given.size() != wanted.size()) {
    io::fail("the new rows have {}, and the model needs {}, some with the same name",
             io::counted(given.size(), "column"), wanted.size());
  }
  std::vector<std::size_t> places;
  places.reserve(wanted.size());
  for (const std::string& name : wanted) places.push_back(place_of.at(name));
  return places;
}

std::string describe_mismatch(const std::vector<std::string>& lacking,
                              const std::vector<std::string>& extra) {
  if (lacking.empty()) return fmt::format("have {} too", io::listed(extra));
  if (extra.empty()) return fmt::format("lack {}", io::listed(lacking));
  return fmt::format("lack {} and have {} too", io::listed(lacking), io::listed(extra));
}

/// Where each of the model's columns is among the new ones. Empty where they are in order.
std::vector<std::size_t> find_columns(const ModelInfo& model, const std::vector<std::string>& given,
                                      std::size_t count, std::vector<std::string>& notes) {
  const std::vector<std::string>& wanted = model.column_names;
  const std::string_view hint =
      model.metric == Metric::Precomputed ? ", one for the distance to each fitted row" : "";
  if (!given.empty() && given.size() != count) {
    io::fail("there are {} names for {} columns", given.size(), count);
  }
  if (!given.empty() && !wanted.empty()) {
    if (given == wanted) return {};
    const std::vector<std::string> lacking = absent_from(given, wanted);
    const std::vector<std::string> extra = absent_from(wanted, given);
    if (lacking.empty() && extra.empty()) return places_by_name(wanted, given);
    if (!only_counts(wanted) || (!only_counts(given) && std::ranges::all_of(given, is_number))) {
      io::fail("the new rows have other columns than the model{}: they {}", hint,
               describe_mismatch(lacking, extra));
    }
  }
  if (count != model.columns) {
    io::fail("the new rows have {}, and the model needs {}{}", io::counted(count, "column"),
             model.columns, hint);
  }
  if (only_counts(given) != only_counts(wanted)) {
    notes.push_back(fmt::format("The {} columns have no names, so they were matched by position.",
                                only_counts(given) ? "new" : "model's"));
  }
  return {};
}

io::Numbers own_copy(const DataView& view) {
  if (const auto* sparse = std::get_if<SparseView>(&view)) {
    return SparseMatrix{{sparse->row_starts.begin(), sparse->row_starts.end()},
                        {sparse->columns.begin(), sparse->columns.end()},
                        {sparse->values.begin(), sparse->values.end()},
                        sparse->rows,
                        sparse->cols};
  }
  return to_dense(view);
}

void fill_in(io::Numbers& numbers, const ColumnStatistics& fitted,
             std::vector<std::string>& notes) {
  std::size_t filled = 0;
  io::for_each_value(numbers, [&]<class T>(std::size_t, std::size_t column, T& value) {
    if (!std::isnan(value)) return;
    const auto slot = slot_of(fitted.used, column);
    value = static_cast<T>(slot ? fitted.mean[*slot] : 0);
    ++filled;
  });
  if (filled == 0) return;
  notes.push_back(fmt::format("Filled in {} with the mean of each column in the fitted rows.",
                              io::counted(filled, "missing value")));
}

void require_distances(const DataView& view, const DataOptions& names, Run& run) {
  for_each_row(view, run, [&](std::size_t row) {
    bool any_known = false;
    for_each_cell(view, row, [&](std::size_t column, double distance) {
      any_known = any_known || !std::isnan(distance);
      if (distance < 0) {
        io::fail("the new rows hold the negative distance {} in {}, {}", distance,
                 name_place("row", row, names.row_names),
                 name_place("column", column, names.column_names));
      }
    });
    if (any_known) return;
    io::fail("new {} has no known distance", name_place("row", row, names.row_names));
  });
}

}  // namespace

PreparedRows prepare_new_rows(const ModelState& model, const DataView& rows,
                              const PlaceOptions& options, std::vector<std::string>& notes,
                              Run& run) {
  const ModelInfo& info = model.info();
  const bool is_matrix = info.metric == Metric::Precomputed;
  require_well_formed(rows);
  if (row_count(rows) == 0) io::fail("there are no new rows to place");
  const std::vector<std::size_t> places =
      find_columns(info, options.column_names, column_count(rows), notes);

  Values given{rows};
  const bool fills = options.fill_missing && !is_matrix;
  if (!places.empty() || fills) {
    const auto numbers = std::make_shared<io::Numbers>(own_copy(rows));
    if (!places.empty()) io::keep_columns(*numbers, places);
    if (fills) fill_in(*numbers, model.preparation().given, notes);
    given = {io::view_of(*numbers), numbers};
  }
  const DataOptions names{
      .metric = info.metric, .row_names = options.row_names, .column_names = info.column_names};
  require_usable_values(given.view, "the new data", names, run);
  PreparedRows prepared = model.preparation().apply(given.view, run);
  if (!prepared.values.owner) prepared.values.owner = given.owner;
  if (is_matrix) require_distances(prepared.values.view, names, run);
  return prepared;
}

std::variant<Matrix, SparseMatrix> stack_rows(const Model& model, const DataView& rows,
                                              const PlaceOptions& options, const RunOptions& run) {
  if (model.info().metric == Metric::Precomputed) {
    io::fail("a model of dissimilarities does not hold the distances among all points");
  }
  Run work(run);
  std::vector<std::string> notes;
  const Values added = prepare_new_rows(model.state(), rows, options, notes, work).values;
  const DataView fitted = stored_features(model.state().archive());
  if (const auto* more = std::get_if<SparseView>(&added.view)) {
    auto all = std::get<SparseMatrix>(own_copy(fitted));
    for (const std::int64_t end : more->row_starts.subspan(1)) {
      all.row_starts.push_back(std::ssize(all.values) + end);
    }
    all.columns.insert(all.columns.end(), more->columns.begin(), more->columns.end());
    all.values.insert(all.values.end(), more->values.begin(), more->values.end());
    all.rows += more->rows;
    return all;
  }
  Matrix all = to_dense(fitted);
  const Matrix more = to_dense(added.view);
  all.values.insert(all.values.end(), more.values.begin(), more.values.end());
  all.rows += more.rows;
  return all;
}

}  // namespace truemap
