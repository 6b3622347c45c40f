// The files that refer to the data's rows for an explanation: a list of rows, and other features.

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_map>

#include "base/statistics.hpp"
#include "io/columns.hpp"
#include "io/join.hpp"
#include "io/loading.hpp"
#include "io/read.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// Finds the data's rows by their ids.
class RowFinder {
 public:
  explicit RowFinder(const DataSet& data) : data_(data) {
    for (Index row = 0; row < data.rows(); ++row)
      rows_of_.emplace(data.annotations.id_of(row), row);
  }

  /// Those of the one column that is called id or holds nothing but ids, rising.
  std::vector<Index> rows_in(std::vector<LabelColumn> columns) const {
    for (LabelColumn& column : columns) take_heading(column);
    const auto named = std::ranges::find_if(columns, [&](const LabelColumn& column) {
      return lower_case(column.name) == "id" ||
             (!column.name.empty() && column.name == data_.id_column);
    });
    if (named != columns.end()) return rows_of(*named);
    if (columns.size() == 1) return rows_of(columns[0]);
    std::erase_if(columns, [&](const LabelColumn& column) {
      return !unknown_in(column).empty() || std::ranges::all_of(column.values, &std::string::empty);
    });
    // R and pandas count the lines in a first column without a name.
    if (columns.size() == 2 && columns[0].name.empty()) columns.erase(columns.begin());
    if (columns.size() != 1)
      fail("{} column holds the data's ids; name the right one id",
           columns.empty() ? "no" : "more than one");
    return rows_of(columns[0]);
  }

 private:
  /// A first cell that is no id, and looks like the name of a column.
  void take_heading(LabelColumn& column) const {
    if (column.values.empty()) return;
    const std::string& first = column.values[0];
    const bool is_name = is_id_name(first) || is_index_name(first) || first == data_.id_column ||
                         first == "x" || first == "0" || lower_case(first) == "id";
    if (!is_name || rows_of_.contains(first)) return;
    column.name = first;
    column.values.erase(column.values.begin());
  }

  std::vector<std::string> unknown_in(const LabelColumn& column) const {
    std::vector<std::string> unknown = column.values;
    std::erase_if(unknown, [&](const std::string& id) {
      return id.empty() || rows_of_.contains(id) || std::ranges::count(data_.dropped_ids, id) > 0;
    });
    return unknown;
  }

  std::vector<Index> rows_of(const LabelColumn& column) const {
    if (const auto unknown = unknown_in(column); !unknown.empty()) {
      fail("the data has no row {}{}", listed(unknown),
           data_.annotations.ids.empty() ? "; rows without ids count from 1" : "");
    }
    std::set<Index> rows;
    for (const std::string& id : column.values) {
      const std::size_t count = rows_of_.count(id);
      if (count > 1) fail("the id {} names {} rows of the data", shown(id), count);
      if (count == 1) rows.insert(rows_of_.find(id)->second);
    }
    return {rows.begin(), rows.end()};
  }

  const DataSet& data_;
  std::unordered_multimap<std::string, Index> rows_of_;
};

}  // namespace

LoadedFeatures joined_features(DataSet features, const Source& source, const DataSet& data,
                               const InputOptions& options) {
  LoadedFeatures loaded{std::move(features)};
  const DataSet& table = loaded.table;
  about(source, [&] {
    Join join = join_rows(side_of(data), side_of(table), options);
    if (!join.absent_ids.empty()) {
      fail("it lacks {} of the data ({})", counted(join.absent_ids.size(), "id"),
           listed(join.absent_ids));
    }
    loaded.table.notes = std::move(join.notes);
    loaded.table.summary = fmt::format("Read {}: {}, joined by {}.", table.name,
                                       counted(column_count(table.view()), "feature"), join.means);
    if (join.is_by_id) {
      loaded.rows.assign(join.rows.begin(), join.rows.end());
    } else if (table.rows() != data.rows()) {
      if (table.rows() != data.rows() + data.dropped_rows.size()) {
        fail("it has {}, but {} has {}", counted(table.rows(), "row"), data.name, data.rows());
      }
      loaded.rows = index_range(0, table.rows());
      std::erase_if(loaded.rows,
                    [&](Index row) { return std::ranges::binary_search(data.dropped_rows, row); });
    }
  });
  return loaded;
}

LoadedFeatures load_features(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run,
                             const Readers& readers) {
  InputOptions own{.missing = Missing::Keep, .encoding = options.encoding};
  DataSet table = load_data(source, own, run, readers);
  // Genes by cells: the data's ids head the columns.
  own.transpose = !data.annotations.ids.empty() &&
                  std::ranges::count(table.options.column_names, data.annotations.ids[0]) > 0 &&
                  std::ranges::count(table.annotations.ids, data.annotations.ids[0]) == 0;
  if (own.transpose) table = load_data(source, own, run, readers);
  return joined_features(std::move(table), locate(source), data, options);
}

std::vector<Index> load_rows(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run,
                             const Readers& readers) {
  const RowFinder finder(data);
  Run running(run);
  const Source file = locate(source);
  const auto read = [&](std::optional<char> delimiter, std::optional<bool> header) {
    const InputOptions form{.encoding = options.encoding, .delimiter = delimiter, .header = header};
    Table table = read_source(file, Purpose::Metadata, {form, readers, running});
    const std::vector<LabelColumn>& columns = table.annotations.labels;
    // Above a plain list, a line with a number in it is a wrong id rather than a heading.
    if (table.header_is_assumed && columns.size() == 1 &&
        columns[0].name.find_first_of("0123456789") != std::string::npos) {
      fail("the data has no row {}", shown(columns[0].name));
    }
    return finder.rows_in(std::move(table.annotations.labels));
  };
  return about(file, [&] {
    // Only the ids can tell whether the first line is a heading, and whether a line is one id.
    std::optional<InputError> first;
    using Form = std::pair<std::optional<char>, std::optional<bool>>;
    for (const auto& [delimiter, header] :
         {Form(std::nullopt, false), Form(',', false), Form('\t', false), Form()}) {
      try {
        return read(delimiter, header);
      } catch (const InputError& error) {
        if (!first || std::string_view(first->what()).starts_with("no column")) first = error;
        if (!std::filesystem::is_regular_file(file.file)) break;
      }
    }
    throw InputError(first->what());
  });
}

}  // namespace truemap::io
