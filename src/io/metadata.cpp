#include "io/metadata.hpp"

#include <unordered_set>

#include "io/advice.hpp"
#include "io/columns.hpp"
#include "io/keys.hpp"
#include "io/phrases.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Columns = std::vector<LabelColumn>;

std::vector<std::string> names_of(const Columns& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const LabelColumn& column : columns) names.push_back(column.name);
  return names;
}

bool has(const std::vector<std::string>& texts, const std::string& text) {
  return std::ranges::find(texts, text) != texts.end();
}

/// Whether each column is one that `wanted` names.
std::vector<bool> named_among(const Columns& columns, const std::vector<std::string>& wanted) {
  const std::vector<std::string> names = names_of(columns);
  std::vector<bool> is_named(columns.size());
  for (const std::string& one : wanted) {
    for (const std::size_t column : match_columns(names, one)) is_named[column] = true;
  }
  return is_named;
}

std::optional<std::size_t> stated_id(const Columns& columns, const InputOptions& options,
                                     const std::string& data_id_column, const std::string& index) {
  const auto find = [&](auto test) {
    return std::ranges::find_if(columns, test, &LabelColumn::name);
  };
  auto found = find([&](const std::string& name) { return name == options.id; });
  if (found == columns.end() && !data_id_column.empty()) {
    found = find([&](const std::string& name) { return name == data_id_column; });
  }
  if (found == columns.end() && !index.empty()) found = columns.begin();
  if (found == columns.end()) {
    found = std::ranges::find_if(columns, [&](const LabelColumn& column) {
      if (&column == columns.data() && is_index_name(column.name)) return true;
      const std::unordered_set<std::string_view> all(column.values.begin(), column.values.end());
      return is_id_name(column.name) &&
             (&column == columns.data() || all.size() == column.values.size());
    });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

/// The column that has the most of the data's ids. Row numbers are left out, as any column of
/// small numbers has some of those.
std::optional<std::size_t> column_with_ids(const Columns& columns,
                                           const std::vector<std::string>& ids) {
  const std::unordered_set<std::string_view> wanted(ids.begin(), ids.end());
  std::optional<std::size_t> best;
  std::size_t most = wanted.size() / 2;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::unordered_set<std::string_view> found;
    for (const std::string& value : columns[column].values) {
      if (wanted.contains(value)) found.insert(value);
    }
    const bool are_numbers = std::ranges::all_of(found, [](std::string_view id) {
      return id.find_first_not_of("0123456789") == std::string_view::npos;
    });
    if (found.size() > most &&
        (!are_numbers || (column == 0 && columns.size() > 1 && is_key(columns[0].values)))) {
      best = column;
      most = found.size();
    }
  }
  return best;
}

Columns columns_of_array(Table table) {
  const Matrix matrix = to_matrix(std::move(table.numbers));
  Columns columns(matrix.cols);
  for (std::size_t col = 0; col < matrix.cols; ++col) {
    columns[col].name = matrix.cols == 1 ? "label" : fmt::format("column_{}", col + 1);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      columns[col].values.push_back(fmt::format("{}", matrix(row, col)));
    }
  }
  return columns;
}

/// Among texts, only the data can tell that the first line was a row.
Columns columns_of(Table metadata, const Table& data) {
  if (!metadata.has_roles) return columns_of_array(std::move(metadata));
  Columns columns = std::move(metadata.annotations.labels);
  const std::vector<std::string>& ids = data.annotations.ids;
  const bool lacks_header = metadata.header_is_assumed &&
                            (has(ids, columns[0].name) || (metadata.rows() + 1 == data.rows() &&
                                                           !column_with_ids(columns, ids)));
  for (std::size_t i = 0; lacks_header && i < columns.size(); ++i) {
    columns[i].values.insert(columns[i].values.begin(), columns[i].name);
    columns[i].name = fmt::format("column_{}", i + 1);
  }
  if (!lacks_header && metadata.has_header) return columns;
  const bool shares_names =
      column_with_ids(columns, ids) ||
      std::ranges::any_of(data.annotations.labels, [&](const LabelColumn& label) {
        return has(label.values, columns[0].values[0]);
      });
  if (metadata.is_split_at_blanks && !shares_names) rejoin_names(columns);
  if (columns.size() == 1) columns[0].name = "label";
  return columns;
}

void note_mismatches(Join& join) {
  if (!join.absent_ids.empty()) {
    join.notes.push_back(fmt::format("It lacks {} of the data, whose labels are left empty: {}.",
                                     counted(join.absent_ids.size(), "id"),
                                     listed(join.absent_ids)));
  }
  if (!join.extra_ids.empty()) {
    join.notes.push_back(fmt::format("It has {} that the data lacks: {}.",
                                     counted(join.extra_ids.size(), "id"), listed(join.extra_ids)));
  }
}

Join join_description(const Table& data, const Side& side, const InputOptions& options) {
  Join join = join_rows(side_of(data), side, options);
  if (!join.is_by_id && side.rows != data.rows()) {
    fail("it has {} and the data has {}{}; without shared ids they must have the same rows",
         counted(side.rows, "row"), data.rows(), besides_empty_rows(data.empty_rows.size()));
  }
  if (join.absent_ids.size() == data.rows()) {
    fail("none of its ids ({}) is one of the data's ({}); {}", listed(side.ids, 2),
         listed(data.annotations.ids, 2),
         advice("name the column with --id, or give --by-position",
                R"(if both have the same order, pass match_by = "position")"));
  }
  note_mismatches(join);
  return join;
}

std::vector<std::string> in_data_order(std::vector<std::string> values, const Join& join) {
  if (!join.is_by_id) return values;
  std::vector<std::string> ordered;
  ordered.reserve(join.rows.size());
  for (const std::size_t row : join.rows)
    ordered.push_back(row == Join::kAbsent ? "" : values[row]);
  return ordered;
}

void add_label(Table& data, LabelColumn column, const Join& join) {
  column.values = in_data_order(std::move(column.values), join);
  Columns& labels = data.annotations.labels;
  if (column.name.empty() || std::ranges::find(labels, column) != labels.end()) return;
  if (has(names_of(labels), column.name)) column.name += "_metadata";
  labels.push_back(std::move(column));
}

}  // namespace

void describe_rows(Table& table, Table description, const InputOptions& options,
                   bool wants_labels) {
  Columns& columns = description.annotations.labels;
  const std::vector<std::string>& text_columns = description.annotations.categories;
  table.annotations.categories = text_columns;
  if (columns[0].values.size() != table.rows()) {
    fail("it has {} for an array of {}", counted(columns[0].values.size(), "row name"),
         counted(table.rows(), "row"));
  }
  if (wants_labels && !options.metadata) {
    if (options.id) require_columns(names_of(columns), {*options.id}, "--id");
    require_columns(names_of(columns), options.labels, "--label");
  }
  const std::optional<std::size_t> id = stated_id(columns, options, {}, description.id_column);
  if (id) {
    table.annotations.ids = columns[*id].values;
    table.id_source = id_source_of(columns[*id].name);
    table.id_column = columns[*id].name;
  }
  const std::vector<bool> is_named = named_among(columns, options.labels);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool is_label = is_named[i] || columns[i].name == options.text ||
                          (options.labels.empty() && i != id && has(text_columns, columns[i].name));
    if (wants_labels && is_label) {
      table.annotations.labels.push_back(std::move(columns[i]));
    } else if (i != id && is_key(columns[i].values)) {
      table.keys.push_back(std::move(columns[i]));
    }
  }
}

Join join_metadata(Table& data, Table metadata, const InputOptions& options) {
  const std::vector<std::string> notes = metadata.notes;
  const std::string index = metadata.id_column;
  std::ranges::copy(metadata.annotations.categories,
                    std::back_inserter(data.annotations.categories));
  const Columns keys = std::move(metadata.keys);
  metadata.keys.clear();
  Columns columns = columns_of(std::move(metadata), data);
  const std::size_t rows = columns[0].values.size();
  std::optional<std::size_t> id = column_with_ids(columns, data.annotations.ids);
  if (!id) id = stated_id(columns, options, data.id_column, index);
  if (options.id && data.id_source == IdSource::None) {
    id = require_columns(names_of(columns), {*options.id}, "--id")[0];
  }
  const std::vector<std::string> ids = id ? columns[*id].values : std::vector<std::string>();
  const IdSource source = id ? id_source_of(columns[*id].name) : IdSource::None;
  Side side{.ids = ids, .id_source = source, .rows = rows, .labels = columns, .keys = keys};
  if (id) side.id_column = columns[*id].name;
  Join join = join_description(data, side, options);
  if (id && join.means == "id" && data.id_source == IdSource::Index &&
      count_rows(data.annotations.ids) && source == IdSource::Stated &&
      !is_id_name(columns[*id].name) && !std::ranges::is_sorted(join.rows)) {
    join.notes.push_back(fmt::format(
        "Its column {} is taken for the data's row numbers; if it is none, give --by-position.",
        shown(columns[*id].name)));
  }
  if (id && data.id_source == IdSource::None && join.absent_ids.empty()) {
    data.annotations.ids = in_data_order(ids, join);
    data.id_source = source;
    data.id_column = columns[*id].name;
  }

  std::vector<std::string> wanted = options.labels;
  const std::vector<std::string> own = names_of(data.annotations.labels);
  std::erase_if(wanted, [&](const std::string& label) {
    const bool is_name_here = has(names_of(columns), label);
    return has(own, label) || (data.has_roles && !is_name_here && !own.empty() &&
                               label.find_first_not_of("0123456789-") == std::string::npos);
  });
  require_columns(names_of(columns), wanted, "--label");
  const std::vector<bool> is_named = named_among(columns, wanted);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (is_named[i] || columns[i].name == options.text || (wanted.empty() && i != id)) {
      add_label(data, std::move(columns[i]), join);
    }
  }
  join.notes.insert(join.notes.begin(), notes.begin(), notes.end());
  return join;
}

Join join_labels(Table& data, Table labels, const InputOptions& options) {
  Join join = join_description(data, side_of(labels), options);
  std::ranges::copy(labels.annotations.categories, std::back_inserter(data.annotations.categories));
  for (LabelColumn& column : labels.annotations.labels) add_label(data, std::move(column), join);
  return join;
}

void order_labels(Annotations& annotations, const std::vector<std::string>& wanted) {
  std::ranges::stable_sort(annotations.labels, {}, [&](const LabelColumn& label) {
    return std::ranges::find(wanted, label.name) - wanted.begin();
  });
}

}  // namespace truemap::io
