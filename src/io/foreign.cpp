#include "io/foreign.hpp"

#include "io/columns.hpp"
#include "io/dissimilarities.hpp"
#include "io/metadata.hpp"
#include "io/typed_table.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

Table read_sheet(ForeignData& found, Purpose purpose, const Reading& reading) {
  InputOptions options = reading.options;
  options.delimiter = ',';
  ByteStream bytes(std::move(found.table), reading.run);
  TextStream text(bytes, "utf-8");
  if (!wants_distances(purpose, options)) {
    return read_table(text, purpose, options, found.quotes_texts);
  }
  if (found.quotes_texts) options.decimal = '.';
  return read_dissimilarities(text, options);
}

std::vector<std::string> column_names_in(const ForeignData& found) {
  std::vector<std::string> names;
  names.reserve(found.columns.size());
  for (const ForeignColumn& column : found.columns) names.push_back(column.name);
  return names;
}

/// Whether the numbers that are asked for are in the table beside the array.
bool prefers_columns(const ForeignData& found, Purpose purpose, const InputOptions& options) {
  const std::vector<std::string> names = column_names_in(found);
  const auto is_there = [&](const std::string& wanted) {
    const bool is_place = wanted.find_first_not_of("0123456789-:") == std::string::npos;
    return !is_place && !match_columns(names, wanted).empty() &&
           match_columns(found.array_columns, wanted).empty();
  };
  if (purpose == Purpose::Map && options.map_columns.empty()) return is_there("x") && is_there("y");
  const auto& chosen = purpose == Purpose::Map ? options.map_columns : options.columns;
  const auto& wanted = chosen.empty() && options.fitted ? options.fitted->features : chosen;
  return !wanted.empty() && std::ranges::all_of(wanted, is_there);
}

/// In an AnnData file, number columns are known to be no features.
void note_unused_numbers(const std::vector<std::string>& numbers, const ForeignData& found,
                         Table& table) {
  std::vector<std::string> unused = numbers;
  std::erase_if(unused, [&](const std::string& name) {
    return name == table.id_column ||
           std::ranges::count(table.annotations.labels, name, &LabelColumn::name) > 0;
  });
  if (unused.empty()) return;
  table.notes.push_back(fmt::format(
      "The features are the vectors of {}, without the {} {}; --columns maps those instead, and "
      "--label keeps them as labels.",
      shown(found.part), counted(unused.size(), "number column"), listed(unused)));
}

Table read_array(ForeignData& found, std::string_view format, Purpose purpose,
                 const InputOptions& options) {
  Table table{.numbers = std::move(*found.array), .names = std::move(found.array_columns)};
  table.has_header = !table.names.empty();
  if (!found.columns.empty()) {
    std::vector<std::string> numbers;
    for (const ForeignColumn& column : found.columns) {
      if (!column.is_text && !column.is_index) numbers.push_back(column.name);
    }
    describe_rows(table, read_columns(std::move(found.columns), Purpose::Metadata, options),
                  options, purpose == Purpose::Data);
    if (format == "parquet" && purpose == Purpose::Data) note_unused_numbers(numbers, found, table);
  }
  if (wants_distances(purpose, options)) make_square(table);
  return table;
}

}  // namespace

Table read_foreign(std::string_view format, const Source& source, Purpose purpose,
                   const Reading& reading) {
  if (!reading.readers.read) {
    fail(
        "{} files are read by the truemap command of the Python package: install it with "
        "`pip install \".[formats]\"` in truemap's source folder, or save the data as CSV or .npy",
        format);
  }
  if (source.file.empty()) fail("{} cannot be read from a pipe; give the file's name", format);
  ForeignData found =
      reading.readers.read({std::string(format), os::name_of(source.file), source.part});
  if (!found.table.empty() && (found.has_header || found.array)) {
    ByteStream bytes(std::move(found.table), reading.run);
    TextStream text(bytes, "utf-8");
    found.columns = split_columns(text, found.text_columns);
  }
  const InputOptions& options = reading.options;
  if (found.array && !found.columns.empty() &&
      (purpose == Purpose::Metadata ||
       (source.part.empty() && prefers_columns(found, purpose, options)))) {
    found.array.reset();
    found.part.clear();
  }
  Table table;
  if (found.array) {
    table = read_array(found, format, purpose, options);
  } else if (found.columns.empty()) {
    table = read_sheet(found, purpose, reading);
  } else if (wants_distances(purpose, options)) {
    table = read_square_columns(std::move(found.columns));
  } else {
    table = read_columns(std::move(found.columns), purpose, options);
  }
  if (found.has_default_index) {
    LabelColumn& index = table.keys.emplace_back();
    for (std::size_t row = 0; row < table.rows(); ++row)
      index.values.push_back(std::to_string(row));
  }
  table.part = found.part;
  for (const std::string& note : found.notes) table.notes.push_back(printable(note));
  return table;
}

}  // namespace truemap::io
