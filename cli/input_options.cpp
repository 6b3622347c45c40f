#include "cli/input_options.hpp"

#include <cctype>

#include "cli/option.hpp"

namespace truemap::cli {
namespace {

io::Missing parse_missing(const std::string& text) {
  if (text == "error") return io::Missing::Error;
  if (text == "drop") return io::Missing::Drop;
  if (text == "mean") return io::Missing::Mean;
  throw OptionError(fmt::format("--missing needs error, drop or mean, not '{}'", text));
}

char parse_delimiter(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() == 1 && text.find_first_of("\"\r\n") != 0 && isascii(text[0]) != 0)
    return text[0];
  throw OptionError(fmt::format("--delimiter needs one character, tab or space, not '{}'", text));
}

char parse_decimal(const std::string& text) {
  if (text == "." || text == "point") return '.';
  if (text == "," || text == "comma") return ',';
  throw OptionError(fmt::format("--decimal needs point or comma, not '{}'", text));
}

}  // namespace

void add_input_options(CLI::App& command, io::InputOptions& input, Rows rows) {
  begin_group(command, "Input");
  command.add_flag("--distances", input.distances,
                   rows != Rows::New ? "DATA is a dissimilarity matrix"
                                     : "Implied by a model of dissimilarities");
  if (rows == Rows::Own) {
    for (const auto& option : options_of<DataOptions>()) add_flag_of(command, option, input.data);
    std::optional<int>& geodesic = input.data.geodesic;
    command.add_flag_callback(
        "--geodesic", [&geodesic] { geodesic = geodesic.value_or(kDefaultGraphNeighbors); },
        "The same, with the default");
  }
  add_parsed(command, "--missing", "error|drop|mean", input.missing, parse_missing,
             "What to do with missing values (default error)");
  command.add_flag("--transpose", input.transpose, "The points are DATA's columns");

  begin_group(command,
              "Columns (a name, a number from 1, a range such as 2-5, or a prefix as in PC*)");
  add_text(command, "--id", "COLUMN", input.id, "The column that names the rows");
  add_list(command, "--label", "COLUMN", input.labels, "Columns that describe rows, not features");
  add_text(command, "--text", "NAME", input.text,
           "A column of free text, whose words explain rows");
  add_list(command, "--columns", "COLUMN", input.columns, "The features (default: all numbers)");
  add_list(command, "--ignore", "COLUMN", input.ignore, "Columns to leave out");
  if (rows == Rows::Own) {
    add_list(command, "--map-columns", "COLUMN", input.map_columns,
             "A map's coordinates, in a wider table");
  }
  add_text(command, "--metadata", "FILE", input.metadata, "A table of labels, joined by id");
  command.add_flag("--by-position", input.by_position, "Join rows in order, whatever their ids");
  command.add_flag("--by-id", input.by_id, "Join by id, even by mere row numbers")
      ->excludes("--by-position");

  begin_group(command, "Text files");
  add_text(command, "--encoding", "NAME", input.encoding, "DATA's, such as latin1 (default utf-8)");
  if (rows == Rows::Own) {
    add_text(command, "--map-encoding", "NAME", input.map_encoding, "The same for maps");
  }
  add_text(command, "--metadata-encoding", "NAME", input.metadata_encoding,
           "The same for --metadata");
  add_parsed(command, "--delimiter", "CHAR|tab|space", input.delimiter, parse_delimiter,
             "Found from the file by default");
  add_parsed(command, "--decimal", "point|comma", input.decimal, parse_decimal,
             "Found from the file by default");
  command.add_flag_callback(
      "--header", [&input] { input.header = true; }, "The first row names the columns");
  command.add_flag_callback(
      "--no-header", [&input] { input.header = false; }, "The first row is data");
}

}  // namespace truemap::cli
