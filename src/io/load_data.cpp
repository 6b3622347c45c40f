#include <algorithm>
#include <unordered_set>

#include "io/advice.hpp"
#include "io/columns.hpp"
#include "io/loading.hpp"
#include "io/metadata.hpp"
#include "io/missing.hpp"
#include "io/read.hpp"
#include "io/remarks.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"
#include "truemap/read.hpp"

namespace truemap::io {
namespace {

void transpose_table(Table& table) {
  if (!table.annotations.labels.empty()) {
    table.notes.push_back(fmt::format("Left out {} of text in transposing.",
                                      counted(table.annotations.labels.size(), "column")));
  }
  transpose(table.numbers);
  if (!table.has_header) table.names.clear();
  std::swap(table.names, table.annotations.ids);
  table.annotations.labels.clear();
  table.keys.clear();
  table.has_header = !table.names.empty();
  table.id_source = table.annotations.ids.empty() ? IdSource::None : IdSource::Stated;
  table.id_column.clear();
  table.lines = {};
  table.empty_rows.clear();
  table.has_roles = false;
}

/// An array's own column as text, for `--id` and `--label`.
std::vector<std::string> column_as_text(Table& table, std::size_t wanted) {
  std::vector<std::string> texts(table.rows(), "0");
  for_each_value(table.numbers, [&](std::size_t row, std::size_t col, auto value) {
    if (col == wanted) texts[row] = fmt::format("{}", value);
  });
  return texts;
}

/// Does for an array, or a transposed table, what the reader of a table does by its roles.
void choose_columns(Table& table, const InputOptions& options) {
  const bool describes_itself = options.metadata || !table.annotations.labels.empty();
  const std::vector<std::string> labels =
      describes_itself ? std::vector<std::string>() : options.labels;
  const bool takes_id =
      options.id && !options.metadata && !options.transpose && table.id_source == IdSource::None;
  if (options.columns.empty() && options.ignore.empty() && labels.empty() && !takes_id) return;
  if (table.names.empty()) table.names = numbered_names(table.cols());
  const auto text_name = [&](std::size_t col) {
    return table.has_header ? table.names[col] : "column_" + table.names[col];
  };
  std::vector<bool> is_out(table.cols());
  for (const std::size_t col :
       require_columns(table.names, options.ignore, advice("--ignore", "ignore"))) {
    is_out[col] = true;
  }
  for (const std::size_t col : require_columns(table.names, labels, advice("--label", "labels"))) {
    table.annotations.labels.push_back({text_name(col), column_as_text(table, col)});
    is_out[col] = true;
  }
  if (takes_id) {
    const std::size_t col = require_columns(table.names, {*options.id}, "--id")[0];
    table.annotations.ids = column_as_text(table, col);
    table.id_source = IdSource::Stated;
    table.id_column = text_name(col);
    is_out[col] = true;
  }
  std::vector<std::size_t> kept =
      options.columns.empty()
          ? places_of(is_out, false)
          : require_columns(table.names, options.columns, advice("--columns", "columns"));
  std::erase_if(kept, [&](std::size_t col) { return is_out[col]; });
  keep_columns(table.numbers, kept);
  table.names = picked(table.names, kept);
}

/// For an array or a table without a header, whose columns were chosen for the fit.
void keep_fitted_columns(Table& table, const FittedColumns& fitted) {
  const std::unordered_set<std::string> wanted(fitted.features.begin(), fitted.features.end());
  const std::vector<std::string> names =
      table.names.empty() ? numbered_names(table.cols()) : table.names;
  std::vector<std::size_t> kept;
  for (std::size_t col = 0; col < names.size(); ++col) {
    if (wanted.contains(names[col])) kept.push_back(col);
  }
  if (kept.size() != fitted.count || kept.size() == names.size()) return;
  keep_columns(table.numbers, kept);
  table.names = picked(names, kept);
}

Table read_data(const Source& source, const Reading& reading) {
  const InputOptions& options = reading.options;
  Table table = read_source(source, Purpose::Data, reading);
  if (!table.form.empty()) {
    if (!options.metadata && table.annotations.labels.empty() && !options.labels.empty()) {
      fail("a matrix of dissimilarities has no column for --label; give --metadata too");
    }
    return table;
  }
  drop_empty_columns(table, options.fitted);
  drop_total_row(table);
  if (options.transpose) {
    transpose_table(table);
    drop_empty_columns(table, options.fitted);
  }
  settle_columns(table, options);
  if (table.cols() == 0 || table.rows() == 0) {
    fail("there is no column of numbers to map; if its cells were split wrongly, give --delimiter");
  }
  return table;
}

/// Gives the words for the summary.
std::string add_metadata(Table& table, const Reading& reading) {
  const Source source = locate(*reading.options.metadata);
  // The options on a file's form describe the data. The metadata's own is found from it.
  const InputOptions own{.metadata_encoding = reading.options.metadata_encoding};
  const Join join = about(source, [&] {
    return join_metadata(
        table, read_source(source, Purpose::Metadata, {own, reading.readers, reading.run}),
        reading.options);
  });
  for (const std::string& note : join.notes) table.notes.push_back(source.name + ": " + note);
  return fmt::format("; {} joined by {}", source.name, join.means);
}

std::string describe(const Table& table) {
  constexpr std::size_t kMostListed = 6;
  std::string words = counted(table.rows(), "row");
  if (!table.form.empty()) {
    words += " of dissimilarities, from " + table.form;
  } else {
    const bool is_sparse = std::holds_alternative<SparseMatrix>(table.numbers);
    words += ", " + counted(table.cols(), is_sparse ? "sparse feature" : "feature");
    if (table.has_header) {
      words += table.cols() <= kMostListed
                   ? fmt::format(" ({})", listed(table.names, kMostListed))
                   : fmt::format(" ({} to {})", shown(table.names[0]), shown(table.names.back()));
    } else if (table.has_roles) {
      words += ", no header";
    }
  }
  if (table.id_source == IdSource::None) {
    words += ", no ids";
  } else if (table.id_column.empty() && count_rows(table.annotations.ids)) {
    words += advice(", named rows", ", no row names");
  } else {
    words += table.id_column.empty() ? ", named rows" : ", id " + shown(table.id_column);
  }
  std::vector<std::string> labels;
  labels.reserve(table.annotations.labels.size());
  for (const LabelColumn& label : table.annotations.labels) labels.push_back(label.name);
  if (labels.empty()) return words + ", no labels";
  return words + (labels.size() == 1 ? ", label " : ", labels ") + listed(labels, kMostListed);
}

}  // namespace

Metric metric_of(const InputOptions& options) {
  const Metric metric = options.data.metric;
  if (!options.distances && metric != Metric::Precomputed) return metric;
  const bool measures_rows = metric != Metric::Precomputed && metric != Metric::Euclidean;
  for (const auto& [is_given, option] : {std::pair{measures_rows, "--metric"},
                                         {options.data.standardize, "--standardize"},
                                         {options.data.pca.has_value(), "--pca"},
                                         {!options.columns.empty(), "--columns"},
                                         {!options.ignore.empty(), "--ignore"},
                                         {options.transpose, "--transpose"},
                                         {options.missing != Missing::Error, "--missing"}}) {
    if (is_given) {
      throw OptionError(fmt::format("{} is for features, and does not go with {}",
                                    advice(option, std::string_view(option).substr(2)),
                                    advice("--distances", "distances")));
    }
  }
  return Metric::Precomputed;
}

void settle_columns(Table& table, const InputOptions& options) {
  if (!table.has_roles) choose_columns(table, options);
  if (options.fitted && options.fitted->were_chosen) keep_fitted_columns(table, *options.fitted);
}

DataSet data_set_of(Table table, const Source& source, const InputOptions& options,
                    std::string_view joined) {
  DataSet set;
  set.options = options.data;
  set.options.metric = metric_of(options);
  order_labels(table.annotations, options.labels);
  if (options.text) {
    if (std::ranges::count(table.annotations.labels, *options.text, &LabelColumn::name) == 0) {
      fail("{}: there is no column {} for {}", source.name, shown(*options.text),
           advice("--text", "text"));
    }
    table.annotations.texts = {*options.text};
  }
  if (table.form.empty()) {
    const std::vector<bool> is_dropped =
        about(source, [&] { return settle_missing(table, options.missing); });
    if (!is_dropped.empty()) {
      const auto ids = drop_rows({table.numbers, table.annotations, table.keys}, is_dropped, set);
      table.notes.push_back(dropped_note(ids, "with missing values"));
    }
  }

  const bool names_part = source.part.empty() && !table.part.empty();
  set.name = names_part ? source.name + ':' + printable(table.part) : source.name;
  set.summary = fmt::format("Read {}: {}{}.", set.name, describe(table), joined);
  set.notes = table.notes;
  if (!options.fitted) {
    for (std::string& note : remarks_on(table, options)) set.notes.push_back(std::move(note));
  } else if (!table.has_header) {
    table.names.clear();
  }
  set.options.row_names = table.annotations.ids;
  set.options.column_names = table.form.empty() ? std::move(table.names) : table.annotations.ids;
  set.numbers = std::move(table.numbers);
  set.annotations = std::move(table.annotations);
  set.empty_rows = std::move(table.empty_rows);
  set.keys = std::move(table.keys);
  set.id_source = table.id_source;
  set.id_column = std::move(table.id_column);
  return set;
}

DataSet load_data(const std::string& source, const InputOptions& options, const RunOptions& run,
                  const Readers& readers) {
  metric_of(options);
  if (source == "-" && options.metadata == "-") {
    throw OptionError("the data and --metadata cannot both be standard input");
  }
  Run running(run);
  const Reading reading{options, readers, running};
  const Source file = locate(source);
  Table table = about(file, [&] { return read_data(file, reading); });
  const std::string joined = options.metadata ? add_metadata(table, reading) : "";
  return data_set_of(std::move(table), file, options, joined);
}

}  // namespace truemap::io
