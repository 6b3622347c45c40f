#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/data.hpp"
#include "truemap/explain.hpp"
#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

/// Reading data and maps from files, as the command does. Messages name the command's flags.
namespace truemap::io {

enum class Missing { Error, Drop, Mean, Keep };

/// What a table's columns were when a model was fitted. A table of new rows is read in the same
/// way, as a few rows are little to guess from.
struct FittedColumns {
  std::size_t count = 0;
  std::vector<std::string> features;  ///< Empty where they had no names.
  std::vector<std::string> labels;
  std::string id;
  /// The features were picked from among more numbers, so others are no surprise.
  bool were_chosen = false;
};

/// How to read the data and its maps. A column is given by its name, its number from 1, a range
/// such as `2-5` or `first:last`, or a prefix such as `PC*`.
struct InputOptions {
  bool distances = false;                ///< `--distances`
  DataOptions data;                      ///< `--metric`, `--standardize`, `--pca` and `--geodesic`
  std::optional<std::string> id;         ///< `--id`
  std::vector<std::string> labels;       ///< `--label`; these come first among the labels.
  std::vector<std::string> columns;      ///< `--columns`
  std::vector<std::string> ignore;       ///< `--ignore`
  std::vector<std::string> map_columns;  ///< `--map-columns`
  std::optional<std::string> metadata;   ///< `--metadata`
  bool by_position = false;              ///< `--by-position`: join in order, whatever the ids.
  bool by_id = false;                    ///< `--by-id`: trust ids that may be only row numbers.
  Missing missing = Missing::Error;      ///< `--missing`
  bool transpose = false;                ///< `--transpose`
  std::string encoding = "utf-8";        ///< `--encoding`
  std::string map_encoding = "utf-8";    ///< `--map-encoding`
  std::string metadata_encoding = "utf-8";  ///< `--metadata-encoding`
  // These three are found from the file unless they are given.
  std::optional<char> delimiter;  ///< `--delimiter`; a space stands for any run of blanks.
  std::optional<char> decimal;    ///< `--decimal`
  std::optional<bool> header;     ///< `--header`, `--no-header`
  /// For rows that are to be placed.
  std::optional<FittedColumns> fitted;
  /// `--text`: the name of a column of free text, which is read as a label.
  std::optional<std::string> text;
};

/// Single-precision numbers of our own, row after row.
struct FloatMatrix {
  std::vector<float> values;
  std::size_t rows = 0;
  std::size_t cols = 0;

  MatrixView<float> view() const { return {values, rows, cols}; }
};

using Numbers = std::variant<Matrix, FloatMatrix, SparseMatrix>;

inline DataView view_of(const Numbers& numbers) {
  return std::visit([](const auto& held) { return DataView(held.view()); }, numbers);
}

/// Asks for an xlsx, Parquet, npz or h5ad file.
struct ForeignRequest {
  std::string format;  ///< "xlsx", "parquet", "npz" or "h5ad".
  std::string path;
  std::string part;  ///< The NAME of `FILE:NAME`, or empty.
};

/// A column of a format that knows its type. It has its numbers, its texts, or both where the one
/// does not give the other, as for truth values and very long whole numbers.
struct ForeignColumn {
  std::string name;
  /// Text, categories and truth values describe the rows, even where they hold digits.
  bool is_text = false;
  /// It names the rows, and is the first column.
  bool is_index = false;
  std::vector<double> numbers;  ///< NaN where missing.
  std::vector<std::string> texts;
};

/// Such a file's content, in the forms that truemap's own readers take on from.
struct ForeignData {
  /// Comma-separated UTF-8. With `array`, it describes the array's rows, and may be empty.
  std::string table;
  /// The table's first row is its header for certain, as it is not in a sheet.
  bool has_header = false;
  /// The table's columns that are text by their type, even where they hold digits.
  std::vector<std::string> text_columns;
  /// A one-dimensional array is a single column.
  std::optional<Numbers> array;
  std::vector<std::string> array_columns;
  /// The part that was read, where the file has several.
  std::string part;
  std::vector<std::string> notes;
  /// In place of `table`, where the columns have types.
  std::vector<ForeignColumn> columns;
  /// The cells of `table` are in quotes unless they are numbers by their type, as in a sheet.
  bool quotes_texts = false;
  /// pandas knows the rows by their numbers from 0, which are no ids.
  bool has_default_index = false;
};

/// Readers that the Python package supplies. Without them, such a file gets an error that says how
/// to get them. They throw `InputError`, whose message the caller opens with the file's name.
struct Readers {
  std::function<ForeignData(const ForeignRequest&)> read;
};

/// Where a table's ids came from. A guess is a first column of distinct texts, and an index
/// is the column that pandas and R add by themselves.
enum class IdSource { None, Guessed, Index, Stated };

/// What was read, ready for `Data(set.view(), set.options, run)`. It must outlive that `Data`.
struct DataSet {
  std::string name;  ///< The file as the user gave it, or "standard input".
  Numbers numbers;
  DataOptions options;
  /// Rows without ids of their own keep their numbers in the file when others are dropped.
  Annotations annotations;
  IdSource id_source = IdSource::None;
  std::string id_column;
  /// The rows that `Missing::Drop` left out, from 0 and rising, and their ids.
  std::vector<std::size_t> dropped_rows;
  std::vector<std::string> dropped_ids;
  /// Their labels, any of which may be what a map knows them by.
  std::vector<std::string> dropped_labels;
  /// For each row of empty cells that was skipped, the number of other rows above it.
  std::vector<std::size_t> empty_rows;
  /// A sentence each. Like `summary`, they hold no control characters.
  std::vector<std::string> notes;
  /// "Read iris.csv: 150 rows, 4 features (...), id rownames, label Species."
  std::string summary;
  /// Columns that are neither the ids nor labels. Another file may know the rows by one of them.
  std::vector<LabelColumn> keys;

  DataView view() const { return view_of(numbers); }
  std::size_t rows() const { return row_count(view()); }
};

/// A map with a row for each row of the data, in the data's order.
struct LoadedMap {
  std::string name;  ///< Short, for a legend: the NAME of `FILE:NAME`, or else the file's stem.
  Matrix coordinates;
  std::vector<std::string> notes;
  std::string summary;
  std::vector<std::string> axis_names;  ///< The headings of its columns, or none.
};

/// `source` is a path, `FILE:NAME`, or "-" for standard input. Throws `InputError`, `OptionError`
/// or `Cancelled`.
DataSet load_data(const std::string& source, const InputOptions& options,
                  const RunOptions& run = {}, const Readers& readers = {});

LoadedMap load_map(const std::string& source, const DataSet& data, const InputOptions& options,
                   const RunOptions& run = {}, const Readers& readers = {});

/// `load_map` for each. With `Missing::Drop`, a row that any map lacks a coordinate of leaves the
/// data and all the maps.
std::vector<LoadedMap> load_maps(const std::vector<std::string>& sources, DataSet& data,
                                 const InputOptions& options, const RunOptions& run = {},
                                 const Readers& readers = {});

/// Another table of the same rows, joined as a map is. It may have further rows, and missing
/// values.
struct LoadedFeatures {
  DataSet table;
  std::vector<Index> rows;

  Features features() const { return {table.view(), table.options.column_names, rows}; }
};

LoadedFeatures load_features(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run = {},
                             const Readers& readers = {});

/// The rows that a file lists by their ids, or by their numbers from 1 if the data has no ids. The
/// file may be a table with a column `id`, such as a selection that the report saved.
std::vector<Index> load_rows(const std::string& source, const DataSet& data,
                             const InputOptions& options, const RunOptions& run = {},
                             const Readers& readers = {});

}  // namespace truemap::io
