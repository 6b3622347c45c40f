#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "io/advice.hpp"
#include "io/columns.hpp"
#include "io/join.hpp"
#include "io/loading.hpp"
#include "io/missing.hpp"
#include "io/read.hpp"
#include "io/remarks.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"
#include "io/write.hpp"
#include "os/os.hpp"
#include "truemap/read.hpp"

namespace truemap::io {
namespace {

/// Whether the names differ only in a number, as `PC1` to `PC5` do.
bool form_a_series(const std::vector<std::string>& names) {
  const auto stem = [](std::string name) {
    std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
    return name;
  };
  return std::ranges::all_of(names, [&](const auto& name) { return stem(name) == stem(names[0]); });
}

/// Past two columns, a table may hold more than the map.
void require_plain_coordinates(const Table& table) {
  if (table.cols() <= 2 || !table.has_roles) return;
  if (table.has_header && (form_a_series(table.names) || table.names == coordinate_names(3)))
    return;
  const auto& matrix = std::get<Matrix>(table.numbers);
  std::size_t codes = 0;
  for (std::size_t col = 0; col < matrix.cols; ++col) codes += holds_codes(matrix, col) ? 1 : 0;
  if (!table.has_header && codes != 1) return;
  fail("it has {} columns of numbers ({}); {}", table.cols(), listed(table.names),
       advice("choose the map's with --map-columns", "pass only the map's"));
}

Table read_map(const Source& source, const DataSet& data, const Reading& reading) {
  // --header and --delimiter describe the data, and a map is often saved by another program.
  InputOptions options = reading.options;
  options.header.reset();
  options.delimiter.reset();
  options.decimal.reset();
  if (!options.id && !data.id_column.empty()) options.id = data.id_column;
  return read_source(source, Purpose::Map, {options, reading.readers, reading.run});
}

void keep_coordinates(Table& table, const InputOptions& options) {
  if (!table.has_roles && !options.map_columns.empty()) {
    if (table.names.empty()) table.names = numbered_names(table.cols());
    const auto kept = require_columns(table.names, options.map_columns, "--map-columns");
    keep_columns(table.numbers, kept);
    table.names = picked(table.names, kept);
  }
  if (table.has_roles) drop_empty_columns(table);
  if (table.cols() == 0) fail("there is no column of numbers to take as coordinates");
  if (options.map_columns.empty()) require_plain_coordinates(table);
}

/// The map's rows without those that face the data's rows of empty cells, which is how pandas
/// writes a row of NaN. Those below the last row may be a spreadsheet's, and face nothing.
std::vector<std::size_t> rows_not_empty(Table& map, const DataSet& data, Missing missing) {
  const std::size_t filled = data.rows() + data.dropped_rows.size();
  const auto within = static_cast<std::size_t>(std::ranges::lower_bound(data.empty_rows, filled) -
                                               data.empty_rows.begin());
  std::vector<bool> is_empty(map.rows());
  if (missing == Missing::Drop && map.rows() > filled &&
      (map.rows() == filled + within || map.rows() == filled + data.empty_rows.size())) {
    const std::size_t count = map.rows() - filled;
    for (std::size_t i = 0; i < count; ++i)
      is_empty[std::min(data.empty_rows[i], filled) + i] = true;
    map.notes.push_back(
        fmt::format("Dropped {} where the data has only empty cells.", counted(count, "row")));
  }
  return places_of(is_empty, false);
}

/// A map may have the rows that the data dropped, or lack them.
std::vector<std::size_t> rows_by_position(Table& map, const DataSet& data, Missing missing) {
  const std::vector<std::size_t> rows = rows_not_empty(map, data, missing);
  std::vector<bool> is_dropped(rows.size());
  if (rows.size() == data.rows() + data.dropped_rows.size()) {
    for (const std::size_t row : data.dropped_rows) is_dropped[row] = true;
  } else if (rows.size() != data.rows()) {
    const bool may_drop =
        missing != Missing::Drop && !data.empty_rows.empty() && map.rows() > data.rows();
    fail(
        "the map has {}, but {} has {}{}{}{}", counted(map.rows(), "row"), data.name, data.rows(),
        data.dropped_rows.empty() ? "" : fmt::format(" after {} dropped", data.dropped_rows.size()),
        besides_empty_rows(data.empty_rows.size()),
        may_drop ? "; if the map has those too, give --missing drop" : "");
  }
  return picked(rows, places_of(is_dropped, false));
}

/// A map's rows of empty cells are missing coordinates, if the data has as many rows more.
void restore_empty_rows(Table& map, const DataSet& data) {
  const std::size_t filled_rows = data.rows() + data.dropped_rows.size();
  const bool are_elsewhere =
      map.empty_rows != data.empty_rows &&
      map.rows() + map.empty_rows.size() == filled_rows + data.empty_rows.size();
  const std::size_t wanted = filled_rows + (are_elsewhere ? data.empty_rows.size() : 0);
  if (map.rows() >= wanted || map.rows() + map.empty_rows.size() < wanted) return;
  if (map.rows() == data.rows() && (!are_elsewhere || data.empty_rows.empty())) return;
  const Matrix filled = to_matrix(std::move(map.numbers));
  Matrix all(wanted, filled.cols);
  std::ranges::fill(all.values, NAN);
  std::size_t passed = 0;
  for (std::size_t row = 0; row < filled.rows; ++row) {
    while (passed < wanted - filled.rows && map.empty_rows[passed] <= row) ++passed;
    std::ranges::copy(filled.view().row(row), all.row(row + passed).begin());
  }
  map.numbers = std::move(all);
  map.lines = {};
}

void require_same_ids(Join& join, const Table& map, const DataSet& data) {
  std::unordered_set<std::string_view> dropped(data.dropped_ids.begin(), data.dropped_ids.end());
  dropped.insert(data.dropped_labels.begin(), data.dropped_labels.end());
  std::erase_if(join.extra_ids, [&](const std::string& id) { return dropped.contains(id); });
  std::string faults;
  if (!join.absent_ids.empty()) {
    faults = fmt::format("lacks {} ({})", counted(join.absent_ids.size(), "id"),
                         listed(join.absent_ids));
  }
  if (!join.extra_ids.empty()) {
    faults += fmt::format("{}has {} too many ({})", faults.empty() ? "" : " and ",
                          counted(join.extra_ids.size(), "id"), listed(join.extra_ids));
  }
  if (faults.empty()) return;
  fail("the map has {} for the {} of {}, and {}{}", counted(map.rows(), "row"), data.rows(),
       data.name, faults,
       map.rows() == data.rows()
           ? advice("; if both have the same order, give --by-position",
                    R"(; if both have the same order, pass match_by = "position")")
           : "");
}

Matrix gather(Table& map, const std::vector<std::size_t>& rows, bool keeps_missing) {
  const Matrix all = to_matrix(std::move(map.numbers));
  Matrix coordinates(rows.size(), all.cols);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t col = 0; col < all.cols; ++col) {
      const double value = coordinates(row, col) = all(rows[row], col);
      if (std::isfinite(value) || (keeps_missing && std::isnan(value))) continue;
      fail("{}: the coordinate is {}", map.place(rows[row], col),
           std::isnan(value)
               ? advice("missing (empty, NA or NaN); check and mend leave such rows out with "
                        "--missing drop",
                        R"(missing (NA or NaN); missing = "drop" leaves such rows out)")
               : "infinite");
    }
  }
  return coordinates;
}

std::string short_name(const Source& source) {
  if (!source.part.empty()) return source.part;
  if (source.file.empty()) return "map";
  return os::name_of((source.file.extension() == ".gz" ? source.file.stem() : source.file).stem());
}

LoadedMap read_and_join(const std::string& source, const DataSet& data, const Reading& reading,
                        bool keeps_missing) {
  const Source file = locate(source);
  if (file.file.empty() && data.name == file.name) {
    throw OptionError("the data and a map cannot both be standard input");
  }
  Table table = about(file, [&] { return read_map(file, data, reading); });
  return joined_map(std::move(table), file, data, reading.options, keeps_missing);
}

}  // namespace

LoadedMap joined_map(Table table, const Source& source, const DataSet& data,
                     const InputOptions& options, bool keeps_missing) {
  return about(source, [&] {
    keep_coordinates(table, options);
    Join join = join_rows(side_of(data), side_of(table), options);
    if (join.is_by_id) {
      require_same_ids(join, table, data);
    } else {
      restore_empty_rows(table, data);
      join.rows = rows_by_position(table, data, options.missing);
    }
    LoadedMap map{.name = short_name(source),
                  .coordinates = gather(table, join.rows, keeps_missing)};
    if (table.has_header) map.axis_names = table.names;
    for (const auto& notes : {table.notes, join.notes}) {
      for (const std::string& note : notes) map.notes.push_back(source.name + ": " + note);
    }
    map.summary = fmt::format(
        "Read {}: {}, {}{}, joined by {}.", source.name, counted(map.coordinates.rows, "row"),
        counted(map.coordinates.cols, "coordinate"),
        table.has_header ? fmt::format(" ({})", listed(table.names)) : "", join.means);
    return map;
  });
}

void drop_unmapped_rows(std::vector<LoadedMap>& maps, DataSet& data) {
  std::vector<bool> is_dropped(data.rows());
  for (const LoadedMap& map : maps) {
    for (std::size_t at = 0; at < map.coordinates.values.size(); ++at) {
      if (std::isnan(map.coordinates.values[at])) is_dropped[at / map.coordinates.cols] = true;
    }
  }
  const std::vector<std::size_t> kept = places_of(is_dropped, false);
  if (kept.size() == data.rows()) return;
  if (kept.empty()) fail("every row lacks a coordinate in a map");
  const auto ids = drop_rows({data.numbers, data.annotations, data.keys}, is_dropped, data);
  data.notes.push_back(dropped_note(ids, "without coordinates in a map"));
  data.options.row_names = data.annotations.ids;
  for (LoadedMap& map : maps) {
    Numbers coordinates = std::move(map.coordinates);
    keep_rows(coordinates, kept);
    map.coordinates = to_matrix(std::move(coordinates));
  }
}

LoadedMap load_map(const std::string& source, const DataSet& data, const InputOptions& options,
                   const RunOptions& run, const Readers& readers) {
  Run running(run);
  return read_and_join(source, data, {options, readers, running}, false);
}

std::vector<LoadedMap> load_maps(const std::vector<std::string>& sources, DataSet& data,
                                 const InputOptions& options, const RunOptions& run,
                                 const Readers& readers) {
  Run running(run);
  std::vector<LoadedMap> maps;
  maps.reserve(sources.size());
  for (const std::string& source : sources) {
    maps.push_back(
        read_and_join(source, data, {options, readers, running}, options.missing == Missing::Drop));
  }
  drop_unmapped_rows(maps, data);
  return maps;
}

}  // namespace truemap::io
