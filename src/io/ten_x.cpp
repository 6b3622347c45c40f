#include "io/ten_x.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "io/columns.hpp"
#include "io/number_store.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kGenes = "Gene Expression";
constexpr std::string_view kAllTypes = "all";

/// What `barcodes.tsv` or `features.tsv` lists.
struct Companion {
  std::string file;  ///< Empty where there is none.
  std::vector<std::string> names;
  /// The third column, in which Cell Ranger gives a feature's type.
  std::vector<std::string> types;
};

bool is_heading(std::string_view cell) {
  constexpr std::array kWords{"barcode"sv, "cell"sv, "gene"sv, "feature"sv, "name"sv, "symbol"sv};
  const std::string name = lower_case(cell);
  // R and pandas call a column without a name `x`, `V1` or `0`.
  return is_index_name(cell) || is_id_name(cell) || name == "x" || name == "v1" || name == "0" ||
         (name.find_first_of("0123456789") == std::string::npos &&
          std::ranges::any_of(kWords, [&](auto word) { return name.find(word) != name.npos; }));
}

/// Whether R or pandas has put the rows' numbers before the names, below a header.
bool has_row_numbers(std::span<const Record> records) {
  if (records.size() < 3 || records[1].fields.size() < 2) return false;
  const std::string pair = records[1].fields[0].text() + ' ' + records[2].fields[0].text();
  return is_heading(records[0].fields[0].raw) && (pair == "0 1" || pair == "1 2");
}

/// Stops soon after `most` names.
Companion read_companion(const std::filesystem::path& path, std::size_t most, Run& run) {
  if (path.empty()) return {};
  Companion list{.file = printable(os::name_of(path.filename()))};
  about({.name = list.file}, [&] {
    ByteStream bytes = ByteStream::open(path, run);
    TextStream text(bytes, "utf-8");
    // R's `write.table` parts its quoted cells with spaces.
    const bool is_spaced =
        text.window().starts_with('"') && text.window().find('\t') == std::string_view::npos;
    const char delimiter = is_spaced ? ' ' : '\t';
    const std::size_t first = has_row_numbers(sample_records(text, delimiter, 3, 0)) ? 1 : 0;
    RecordReader reader(text, delimiter);
    TextBudget budget;
    while (const Record* record = reader.next()) {
      if (record->is_blank()) continue;
      const bool has_name = first < record->fields.size() && (first == 0 || !list.names.empty());
      list.names.push_back(has_name ? record->fields[first].text() : "");
      list.types.emplace_back(cell_at(*record, first + 2));
      budget.spend(sizeof(std::string) + list.names.back().size() + list.types.back().size());
      if (list.names.size() > most + 1) break;
    }
  });
  return list;
}

bool has_heading_above(const Companion& list, std::size_t count) {
  return list.names.size() == count + 1 && is_heading(list.names[0]);
}

bool has_names_for(const Companion& list, std::size_t count) {
  return list.names.size() == count || has_heading_above(list, count);
}

/// Leaves `count` names, or none.
void fit_to_matrix(Companion& list, std::size_t count, std::string_view things, Table& table) {
  if (has_heading_above(list, count)) {
    list.names.erase(list.names.begin());
    list.types.erase(list.types.begin());
  }
  if (list.file.empty() || list.names.size() == count) return;
  table.notes.push_back(fmt::format("{} is not used, as it has {} lines than the matrix's {} {}.",
                                    list.file, list.names.size() > count ? "more" : "fewer", count,
                                    things));
  list = {};
}

/// The features of one type: counts of antibodies or peaks are on another scale than of genes.
std::vector<std::size_t> features_to_keep(const Companion& features, const Source& source,
                                          Table& table) {
  constexpr std::array kKnown{kGenes,
                              "Antibody Capture"sv,
                              "CRISPR Guide Capture"sv,
                              "Multiplexing Capture"sv,
                              "Antigen Capture"sv,
                              "Peaks"sv};
  std::map<std::string, std::vector<std::size_t>> by_type;
  for (std::size_t i = 0; i < features.types.size(); ++i) by_type[features.types[i]].push_back(i);
  const bool is_mixed = by_type.size() > 1 && std::ranges::any_of(kKnown, [&](auto type) {
                          return by_type.contains(std::string(type));
                        });
  if (source.part == kAllTypes || (source.part.empty() && !is_mixed)) return {};
  auto kept = by_type.extract(source.part.empty() ? std::string(kGenes) : source.part);
  std::vector<std::string> others;
  for (const auto& [type, places] : by_type) {
    if (!type.empty()) others.push_back(type);
  }
  if (!kept) {
    others.emplace_back(kAllTypes);
    fail("it has no features of the type {}; add :TYPE to its name, with one of {}",
         shown(source.part.empty() ? kGenes : source.part), listed(others));
  }
  if (source.part.empty()) {
    table.notes.push_back(fmt::format(
        "Kept the genes, and left out {} of {}; FOLDER:TYPE reads another type, and FOLDER:all "
        "every one.",
        counted(features.types.size() - kept.mapped().size(), "feature"), listed(others)));
  }
  return std::move(kept.mapped());
}

}  // namespace

void name_from_companions(Table& table, const Source& source, const Reading& reading) {
  const SidecarFiles sidecars = sidecars_of(source.file);
  if (sidecars.features.empty() && sidecars.barcodes.empty()) return;
  const std::size_t most = std::max(table.rows(), table.cols());
  Companion features = read_companion(sidecars.features, most, reading.run);
  Companion cells = read_companion(sidecars.barcodes, most, reading.run);
  // As SciPy writes the matrix of an AnnData.
  const bool cells_are_rows =
      !has_names_for(cells, table.cols()) && has_names_for(cells, table.rows());
  Companion& rows = cells_are_rows ? cells : features;
  Companion& columns = cells_are_rows ? features : cells;
  fit_to_matrix(rows, table.rows(), "rows", table);
  fit_to_matrix(columns, table.cols(), "columns", table);
  if (const auto kept = features_to_keep(features, source, table); !kept.empty()) {
    (cells_are_rows ? keep_columns : keep_rows)(table.numbers, kept);
    features.names = picked(features.names, kept);
  }
  if (!cells.names.empty() && cells_are_rows == reading.options.transpose) {
    table.notes.push_back(
        fmt::format("The {} are the {} cells of {}, so this maps the genes; {} maps the cells.",
                    cells_are_rows ? "rows" : "columns", cells.names.size(), cells.file,
                    cells_are_rows ? "leaving out --transpose" : "--transpose"));
  }
  table.annotations.ids = std::move(rows.names);
  if (!table.annotations.ids.empty()) table.id_source = IdSource::Stated;
  table.names = std::move(columns.names);
  table.has_header = !table.names.empty();
}

}  // namespace truemap::io
