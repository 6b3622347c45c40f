#include <fmt/core.h>

#include <algorithm>

#include "cli/features.hpp"
#include "cli/output_names.hpp"
#include "cli/writer.hpp"
#include "io/words.hpp"
#include "io/write.hpp"
#include "results/json.hpp"
#include "results/layout.hpp"

namespace truemap::cli {
namespace {

const LabelColumn& require_column(const Annotations& annotations,
                                  const std::vector<std::string>& labels) {
  if (const LabelColumn* column = column_with(annotations, labels)) return *column;
  const std::vector<std::size_t> groupings = grouping_columns(annotations);
  if (groupings.empty())
    io::fail("no label column has {}; name one with --label", io::listed(labels));
  const LabelColumn& first = annotations.labels[groupings[0]];
  std::vector<std::string> known = first.values;
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  io::fail("no label column has {}; {} has {}", io::listed(labels), io::shown(first.name),
           io::listed(known, 12));
}

std::vector<Index> rows_labeled(const LabelColumn& column, const std::string& label) {
  std::vector<Index> rows;
  for (Index row = 0; row < column.values.size(); ++row) {
    if (column.values[row] == label) rows.push_back(row);
  }
  return rows;
}

std::string contrast_file(std::span<const FeatureContrast> found, const std::string& path) {
  io::TableWriter table(path);
  for (const TableColumn& column : table_of(found.first(0))) table.text(column.name);
  table.end_row();
  for (const FeatureContrast& each : found) {
    table.text(each.feature)
        .number(each.auc)
        .number(each.mean_inside)
        .number(each.mean_outside)
        .end_row();
  }
  return table.take();
}

std::string contrast_lines(std::span<const FeatureContrast> found) {
  constexpr std::size_t kListed = 15;
  TextTable table{{"feature", "is", "AUC", "mean inside", "mean outside"}};
  for (const FeatureContrast& each : found.first(std::min(kListed, found.size()))) {
    const std::string_view way = each.auc > 0.5 ? "higher" : "lower";
    table.push_back({each.feature, std::string(each.auc > 0.5 || each.auc < 0.5 ? way : ""),
                     fmt::format("{:.3f}", each.auc), number_text(each.mean_inside),
                     number_text(each.mean_outside)});
  }
  return table_text(table, "nlrrr") + '\n' +
         paragraph(
             "AUC is the chance that one of these rows has a higher value than one of the others. "
             "0.5 is no difference.",
             80, "");
}

}  // namespace

void run_explain(const Arguments& arguments, Context& context) {
  if (arguments.group.has_value() == arguments.rows.has_value()) {
    throw OptionError("say which rows to explain, with either --group or --rows");
  }
  const std::optional<std::string>& path = arguments.output;
  if (path) require_table_name(*path);
  Writer writer(arguments, path ? std::vector{*path} : std::vector<std::string>());
  io::InputOptions options = arguments.input;
  if (options.missing == io::Missing::Error && !options.distances)
    options.missing = io::Missing::Keep;
  const io::DataSet input = io::load_data(arguments.data, options, context.run, context.readers);

  std::vector<std::string> labels;
  for (const auto& label : {arguments.group, arguments.against}) {
    if (label) labels.push_back(*label);
  }
  const LabelColumn* column = labels.empty() ? nullptr : &require_column(input.annotations, labels);
  const std::vector<Index> rows = arguments.group ? rows_labeled(*column, *arguments.group)
                                                  : io::load_rows(*arguments.rows, input, options,
                                                                  context.run, context.readers);
  std::optional<std::vector<Index>> against;
  if (arguments.against) against = rows_labeled(*column, *arguments.against);

  const ReadFeatures read = read_features(arguments, context, input);
  const std::optional<Features> features = read.source.features();
  if (!features)
    io::fail("dissimilarities have no features to explain rows by; give some with --features");
  const std::vector<FeatureContrast> found = explain(*features, rows, against, context.run);

  if (path) writer.write(*path, contrast_file(found, *path));
  if (arguments.json) writer.write(kStandardOutput, json_text(table_of(found)));
  const std::string summary = fmt::format(
      "{}\n{}{}\nWhat sets {}{} apart from {}:\n{}", printable(input.summary),
      note_lines(input.notes), read.summary, io::counted(rows.size(), "row"),
      arguments.group
          ? fmt::format(" with {} {}", io::shown(column->name), io::shown(*arguments.group))
          : "",
      against ? fmt::format("{} with {}", against->size(), io::shown(*arguments.against))
              : fmt::format("the other {}", input.rows() - rows.size()),
      contrast_lines(found));
  const bool summary_is_result = !arguments.json && path != kStandardOutput;
  context.terminal.clear_progress();
  if (summary_is_result && !arguments.quiet) io::write_standard_output(summary);
  writer.commit(context.terminal, summary_is_result ? "" : summary);
}

}  // namespace truemap::cli
