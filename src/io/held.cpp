#include "io/held.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/spelling.hpp"
#include "io/advice.hpp"
#include "io/cells.hpp"
#include "io/dissimilarities.hpp"
#include "io/limits.hpp"
#include "io/loading.hpp"
#include "io/metadata.hpp"
#include "io/missing.hpp"
#include "io/read.hpp"
#include "io/typed_table.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

constexpr std::string_view kRowNumbers = "row numbers";

/// Names that only count the rows give way to a column of ids. Others take that column's place.
/// Either way, another table may still know the rows by what gave way.
void give_row_names(Table& table, HeldTable& held) {
  if (held.row_names.empty()) return;
  if (table.id_source != IdSource::None) {
    if (held.id_source == IdSource::Index) {
      table.keys.push_back({std::string(kRowNumbers), std::move(held.row_names)});
      return;
    }
    table.keys.push_back({std::move(table.id_column), std::move(table.annotations.ids)});
  }
  table.annotations.ids = std::move(held.row_names);
  table.id_source = held.id_source;
  table.id_column.clear();
}

/// Numbers as row names may be the data's row numbers as well as its ids.
void require_one_meaning(const Side& data, const Table& other, const InputOptions& options) {
  const auto numbers = std::ranges::find(data.keys, kRowNumbers, &LabelColumn::name);
  const std::vector<std::string>& names = other.annotations.ids;
  if (options.by_id || options.by_position || numbers == data.keys.end() ||
      numbers->values == data.ids || names == data.ids || !other.id_column.empty()) {
    return;
  }
  const std::unordered_set<std::string_view> own(names.begin(), names.end());
  const auto is_named = [&](const std::string& name) { return own.contains(name); };
  if (std::ranges::all_of(numbers->values, is_named) && std::ranges::any_of(data.ids, is_named)) {
    fail(
        "its row names may be the data's row numbers, or the data's column {}; pass {} for the "
        "column, or leave it out of the data",
        shown(data.id_column), advice("--by-id", R"(match_by = "name")"));
  }
}

/// One cell such as "<0.1" makes text of a whole column of measures.
void note_numbers_as_text(Table& table, const InputOptions& options) {
  for (const LabelColumn& label : table.annotations.labels) {
    const auto fractions =
        static_cast<std::size_t>(std::ranges::count_if(label.values, is_fraction));
    if (2 * fractions <= table.rows() || std::ranges::count(options.labels, label.name) > 0)
      continue;
    table.notes.push_back(fmt::format(
        "Column {} holds numbers as text, and is not mapped; convert it if it is a measure.",
        shown(label.name)));
  }
}

/// Presences of species beside a few measures, say.
void note_truths_as_labels(Table& table, const InputOptions& options) {
  const auto is_truth = [](const std::string& cell) {
    return cell.empty() || cell == "TRUE" || cell == "FALSE";
  };
  const auto truths = static_cast<std::size_t>(
      std::ranges::count_if(table.annotations.labels, [&](const LabelColumn& label) {
        return std::ranges::count(options.labels, label.name) == 0 &&
               std::ranges::all_of(label.values, is_truth);
      }));
  if (truths <= table.cols() || !options.columns.empty() || options.fitted) return;
  table.notes.push_back(fmt::format(
      "{} columns of TRUE and FALSE are taken as labels, and only {} mapped; {} chooses otherwise.",
      truths, table.cols(), spelled("columns")));
}

Table array_table(HeldTable& held) {
  Table table{.numbers = std::move(*held.array), .names = std::move(held.array_columns)};
  table.has_header = !table.names.empty();
  if (table.rows() == 0) fail("there are no rows");
  require_shape(table.rows(), table.cols(), kMostSparseColumns);
  return table;
}

Table table_of_held(HeldTable held, Purpose purpose, const InputOptions& options) {
  if (!held.array && held.columns.empty()) fail("there are no columns");
  Table table;
  if (wants_distances(purpose, options) && !held.array) {
    if (held.id_source == IdSource::Stated) {
      held.columns.insert(held.columns.begin(),
                          {.is_text = true, .is_index = true, .texts = std::move(held.row_names)});
    }
    table = read_square_columns(std::move(held.columns));
  } else {
    table =
        held.array ? array_table(held) : read_columns(std::move(held.columns), purpose, options);
    give_row_names(table, held);
    if (wants_distances(purpose, options)) make_square(table);
  }
  require_rows(table.annotations, table.rows());
  return table;
}

Table data_table(HeldTable held, const InputOptions& options) {
  Table table = table_of_held(std::move(held), Purpose::Data, options);
  if (!table.form.empty()) return table;
  drop_empty_columns(table, options.fitted);
  settle_columns(table, options);
  if (table.cols() == 0) fail("there is no column of numbers");
  note_numbers_as_text(table, options);
  note_truths_as_labels(table, options);
  return table;
}

}  // namespace

DataSet take_data(HeldTable table, std::vector<HeldTable> descriptions,
                  const InputOptions& options) {
  metric_of(options);
  const Source source{.name = table.name};
  Table data = about(source, [&] { return data_table(std::move(table), options); });
  const auto own_labels = std::ssize(data.annotations.labels);
  for (HeldTable& description : descriptions) {
    const Source about_rows{.name = description.name};
    const Join join = about(about_rows, [&] {
      Table labels = table_of_held(std::move(description), Purpose::Metadata, {});
      require_one_meaning(side_of(data), labels, options);
      return join_labels(data, std::move(labels), options);
    });
    for (const std::string& note : join.notes) data.notes.push_back(about_rows.name + ": " + note);
  }
  std::ranges::rotate(data.annotations.labels, data.annotations.labels.begin() + own_labels);
  return data_set_of(std::move(data), source, options);
}

std::vector<LoadedMap> take_maps(std::vector<HeldTable> maps, DataSet& data,
                                 const InputOptions& options) {
  InputOptions for_maps = options;
  if (!data.id_column.empty()) for_maps.id = data.id_column;
  std::vector<LoadedMap> taken;
  taken.reserve(maps.size());
  for (HeldTable& map : maps) {
    const Source source{.part = printable(map.name), .name = printable(map.name)};
    Table table =
        about(source, [&] { return table_of_held(std::move(map), Purpose::Map, for_maps); });
    about(source, [&] { require_one_meaning(side_of(data), table, options); });
    taken.push_back(
        joined_map(std::move(table), source, data, for_maps, options.missing == Missing::Drop));
  }
  drop_unmapped_rows(taken, data);
  return taken;
}

LoadedFeatures take_features(HeldTable table, const DataSet& data, const InputOptions& options) {
  const Source source{.name = table.name};
  about(source,
        [&] { require_one_meaning(side_of(data), {.annotations = {table.row_names}}, options); });
  return joined_features(take_data(std::move(table), {}, {.missing = Missing::Keep}), source, data,
                         options);
}

}  // namespace truemap::io
