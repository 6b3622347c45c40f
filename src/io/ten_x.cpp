#include "io/ten_x.hpp"

#include "io/words.hpp"

namespace truemap::io {
namespace {

std::vector<std::string> first_column(const std::filesystem::path& path, std::size_t count,
                                      Run& run) {
  return about({.name = printable(path.filename().string())}, [&] {
    ByteStream bytes = ByteStream::open(path, run);
    TextStream text(bytes, "utf-8");
    RecordReader reader(text, '\t');
    std::vector<std::string> names;
    while (const Record* record = reader.next()) {
      if (!record->is_blank()) names.push_back(record->fields[0].text());
      if (names.size() > count) break;
    }
    if (names.size() != count) names.clear();
    return names;
  });
}

}  // namespace

void name_from_companions(Table& table, const Source& source, const Reading& reading) {
  const SidecarFiles sidecars = sidecars_of(source.file);
  if (!sidecars.features.empty()) {
    table.annotations.ids = first_column(sidecars.features, table.rows(), reading.run);
    if (!table.annotations.ids.empty()) table.id_source = IdSource::Stated;
  }
  if (sidecars.barcodes.empty()) return;
  table.names = first_column(sidecars.barcodes, table.cols(), reading.run);
  table.has_header = !table.names.empty();
  if (table.has_header && !reading.options.transpose) {
    table.notes.push_back(fmt::format(
        "The columns are the {} cells of {}, so this maps the genes; --transpose maps the cells.",
        table.cols(), printable(sidecars.barcodes.filename().string())));
  }
}

}  // namespace truemap::io
