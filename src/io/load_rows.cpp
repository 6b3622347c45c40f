// The files that refer to the data's rows for an explanation: a list of rows, and other features.

#include <algorithm>
#include <unordered_map>

#include "base/statistics.hpp"
#include "io/columns.hpp"
#include "io/join.hpp"
#include "io/read.hpp"
#include "io/words.hpp"

namespace truemap::io {

LoadedFeatures load_features(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run,
                             const Readers& readers) {
  LoadedFeatures loaded{
      load_data(source, {.missing = Missing::Keep, .encoding = options.encoding}, run, readers)};
  const DataSet& table = loaded.table;
  about(locate(source), [&] {
    Join join = join_rows(
        {data.annotations.ids, data.id_source, data.rows(), data.annotations.labels,
         data.dropped_rows.size()},
        {table.annotations.ids, table.id_source, table.rows(), table.annotations.labels}, options);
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

std::vector<Index> load_rows(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run,
                             const Readers& readers) {
  std::unordered_multimap<std::string, Index> rows_of;
  // The first line may be a heading or an id, which only the ids can tell.
  InputOptions plain{.encoding = options.encoding, .header = false};
  for (Index row = 0; row < data.rows(); ++row) {
    const auto entry = rows_of.emplace(data.annotations.id_of(row), row);
    if (entry->first.find(' ') != std::string::npos)
      plain.delimiter = source.ends_with(".tsv") ? '\t' : ',';
  }
  Run running(run);
  const Source file = locate(source);
  return about(file, [&] {
    const std::vector<LabelColumn> columns =
        read_source(file, Purpose::Metadata, {plain, readers, running}).annotations.labels;
    const auto is_id = [](const LabelColumn& column) {
      return lower_case(column.name) == "id" ||
             (!column.values.empty() && lower_case(column.values[0]) == "id");
    };
    const auto named = std::ranges::find_if(columns, is_id);
    if (named == columns.end() && columns.size() != 1) {
      fail("it must be a list of ids, one on each line, or a table with a column named id");
    }
    const std::vector<std::string>& ids = (named == columns.end() ? columns[0] : *named).values;
    std::vector<Index> rows;
    std::vector<std::string> unknown;
    for (std::size_t line = 0; line < ids.size(); ++line) {
      const std::size_t count = rows_of.count(ids[line]);
      if (count > 1) fail("the id {} names {} rows of the data", shown(ids[line]), count);
      const bool is_heading =
          line == 0 && (is_id_name(ids[0]) || is_index_name(ids[0]) || ids[0] == data.id_column ||
                        lower_case(ids[0]) == "id" || ids[0] == "x");
      if (count == 1) {
        rows.push_back(rows_of.find(ids[line])->second);
      } else if (!is_heading && !ids[line].empty() &&
                 std::ranges::count(data.dropped_ids, ids[line]) == 0) {
        unknown.push_back(ids[line]);
      }
    }
    if (!unknown.empty()) {
      fail("the data has no row {}{}", listed(unknown),
           data.annotations.ids.empty() ? "; rows without ids count from 1" : "");
    }
    return rows;
  });
}

}  // namespace truemap::io
