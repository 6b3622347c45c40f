#include "io/read.hpp"

#include "io/dissimilarities.hpp"
#include "io/foreign.hpp"
#include "io/limits.hpp"
#include "io/matrix_market.hpp"
#include "io/npy.hpp"
#include "io/ten_x.hpp"
#include "io/unread_formats.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

constexpr std::size_t kMagicBytes = 20;

/// Empty for a format that is not one of those.
std::string_view foreign_format(std::string_view magic, const Source& source) {
  const bool is_npz = lower_case(os::name_of(source.file.extension())) == ".npz";
  if (magic.starts_with("PK\x03\x04")) return is_npz ? "npz" : "xlsx";
  if (magic.starts_with("PAR1\x15")) return "parquet";
  if (magic.starts_with("\x89HDF")) return "h5ad";
  return {};
}

/// As Spark, Dask and pandas write one: in parts, perhaps in a folder for each partition.
bool is_parquet_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::directory_iterator entries(path, error);
  return std::any_of(begin(entries), end(entries), [](const auto& entry) {
    return entry.path().extension() == ".parquet" ||
           os::name_of(entry.path().filename()).find('=') != std::string::npos;
  });
}

TextStream open_text(ByteStream& bytes, Purpose purpose, const InputOptions& options) {
  if (purpose == Purpose::Data) return {bytes, options.encoding};
  if (purpose == Purpose::Map) return {bytes, options.map_encoding, "--map-encoding"};
  return {bytes, options.metadata_encoding, "--metadata-encoding"};
}

}  // namespace

bool wants_distances(Purpose purpose, const InputOptions& options) {
  return purpose == Purpose::Data &&
         (options.distances || options.data.metric == Metric::Precomputed);
}

Table read_bytes(ByteStream& bytes, Purpose purpose, const InputOptions& options) {
  Table table;
  if (bytes.peek(kNpyMagic.size()) == kNpyMagic) {
    table = read_npy(bytes, purpose);
  } else {
    refuse_unread_formats(bytes);
    TextStream text = open_text(bytes, purpose, options);
    if (lower_case(text.window().substr(0, kMatrixMarketMagic.size())) != kMatrixMarketMagic) {
      return wants_distances(purpose, options) ? read_dissimilarities(text, options)
                                               : read_table(text, purpose, options);
    }
    table = read_matrix_market(text);
  }
  if (wants_distances(purpose, options)) make_square(table);
  return table;
}

Table read_source(const Source& source, Purpose purpose, const Reading& reading) {
  reading.run.begin("Reading");
  if (is_parquet_folder(source.file)) return read_foreign("parquet", source, purpose, reading);
  ByteStream bytes = ByteStream::open(source.file, reading.run);
  const std::string_view format = foreign_format(bytes.peek(kMagicBytes), source);
  if (format.empty() && !source.part.empty() && sidecars_of(source.file).features.empty()) {
    refuse_unread_formats(bytes);
    fail("only xlsx, Parquet, npz, h5ad and 10x files have parts to choose with FILE:NAME");
  }
  Table table = format.empty() ? read_bytes(bytes, purpose, reading.options)
                               : read_foreign(format, source, purpose, reading);
  if (purpose == Purpose::Data && table.form.empty()) name_from_companions(table, source, reading);
  const bool is_sparse = std::holds_alternative<SparseMatrix>(table.numbers);
  require_shape(table.rows(), table.cols(), is_sparse ? kMostSparseColumns : kMostColumns);
  return table;
}

}  // namespace truemap::io
