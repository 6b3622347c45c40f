#include "io/read.hpp"

#include <array>

#include "io/dissimilarities.hpp"
#include "io/limits.hpp"
#include "io/matrix_market.hpp"
#include "io/metadata.hpp"
#include "io/npy.hpp"
#include "io/ten_x.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kMagicBytes = 20;

bool wants_distances(Purpose purpose, const InputOptions& options) {
  return purpose == Purpose::Data &&
         (options.distances || options.data.metric == Metric::Precomputed);
}

/// Empty for a format that is not one of those.
std::string_view foreign_format(std::string_view magic, const Source& source) {
  const bool is_npz = lower_case(source.file.extension().string()) == ".npz";
  if (magic.starts_with("PK\x03\x04")) return is_npz ? "npz" : "xlsx";
  if (magic.starts_with("PAR1\x15")) return "parquet";
  if (magic.starts_with("\x89HDF")) return "h5ad";
  return {};
}

void refuse_unread_formats(std::string_view magic) {
  constexpr std::array kFormats{
      std::pair{"\xD0\xCF\x11\xE0"sv, "an old Excel file; save it as xlsx or CSV"sv},
      std::pair{"\x28\xB5\x2F\xFD"sv, "packed with zstd; unpack it first"sv},
      std::pair{"\xFD\x37zXZ"sv, "packed with xz; unpack it first"sv},
      std::pair{"BZh91AY"sv, "packed with bzip2; unpack it first"sv},
      std::pair{"X\n\0\0\0"sv, "an R data file; save it with write.csv"sv}};
  for (const auto& [start, what] : kFormats) {
    if (magic.starts_with(start)) fail("this is {}", what);
  }
}

TextStream open_text(ByteStream& bytes, Purpose purpose, const InputOptions& options) {
  if (purpose == Purpose::Data) return {bytes, options.encoding};
  if (purpose == Purpose::Map) return {bytes, options.map_encoding, "--map-encoding"};
  return {bytes, options.metadata_encoding, "--metadata-encoding"};
}

Table read_text(TextStream& text, Purpose purpose, const InputOptions& options,
                const Schema& schema) {
  if (wants_distances(purpose, options)) return read_dissimilarities(text, options);
  Table table = read_table(text, purpose, options, schema);
  table.has_roles = true;
  return table;
}

Table read_foreign_table(ForeignData& found, Purpose purpose, const Reading& reading) {
  InputOptions options = reading.options;
  options.delimiter = ',';
  options.decimal = options.decimal.value_or('.');
  if (found.has_header) options.header = true;
  ByteStream bytes(std::move(found.table), reading.run);
  TextStream text(bytes, "utf-8");
  Table table = read_text(text, purpose, options, {found.has_header, found.text_columns});
  if (found.has_header) table.lines = {};
  return table;
}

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
      reading.readers.read({std::string(format), source.file.string(), source.part});
  const bool has_table = !found.table.empty();
  Table table;
  if (!found.array || (purpose == Purpose::Metadata && has_table)) {
    table = read_foreign_table(found, purpose, reading);
  } else {
    table.numbers = std::move(*found.array);
    table.names = std::move(found.array_columns);
    table.has_header = !table.names.empty();
    if (has_table) {
      describe_rows(table, read_foreign_table(found, Purpose::Metadata, reading).annotations.labels,
                    found.text_columns, reading.options, purpose == Purpose::Data);
    }
    if (wants_distances(purpose, reading.options)) make_square(table);
  }
  table.part = found.part;
  table.annotations.categories = found.text_columns;
  for (const std::string& note : found.notes) table.notes.push_back(printable(note));
  return table;
}

}  // namespace

Table read_bytes(ByteStream& bytes, Purpose purpose, const InputOptions& options) {
  const std::string_view magic = bytes.peek(kMagicBytes);
  refuse_unread_formats(magic);
  Table table;
  if (magic.starts_with(kNpyMagic)) {
    table = read_npy(bytes);
  } else {
    TextStream text = open_text(bytes, purpose, options);
    if (lower_case(text.window().substr(0, kMatrixMarketMagic.size())) != kMatrixMarketMagic) {
      return read_text(text, purpose, options, {});
    }
    table = read_matrix_market(text);
  }
  if (wants_distances(purpose, options)) make_square(table);
  return table;
}

Table read_source(const Source& source, Purpose purpose, const Reading& reading) {
  reading.run.begin("Reading");
  ByteStream bytes = ByteStream::open(source.file, reading.run);
  const std::string_view format = foreign_format(bytes.peek(kMagicBytes), source);
  if (format.empty() && !source.part.empty()) {
    fail("only xlsx, Parquet, npz and h5ad files have parts to choose with FILE:NAME");
  }
  Table table = format.empty() ? read_bytes(bytes, purpose, reading.options)
                               : read_foreign(format, source, purpose, reading);
  if (purpose == Purpose::Data && table.form.empty()) name_from_companions(table, source, reading);
  const bool is_sparse = std::holds_alternative<SparseMatrix>(table.numbers);
  require_shape(table.rows(), table.cols(), is_sparse ? kMostSparseColumns : kMostColumns);
  return table;
}

}  // namespace truemap::io
