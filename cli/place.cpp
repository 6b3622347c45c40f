#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/page.hpp"
#include "cli/writer.hpp"
#include "io/write.hpp"
#include "model/state.hpp"
#include "options/option.hpp"
#include "results/json.hpp"
#include "results/layout.hpp"
#include "space/values.hpp"
#include "truemap/plot.hpp"

namespace truemap::cli {
namespace {

/// The fitted rows and then the new ones. The first label tells them apart.
Annotations annotate_both(const Placed& placed) {
  const Annotations& old = placed.model.origin.annotations;
  const Annotations& added = placed.input.annotations;
  const std::size_t fitted = placed.model.map.coordinates.rows;
  const std::size_t size = fitted + placed.input.rows();
  Annotations both{.labels = {{"points", std::vector<std::string>(fitted, "fitted")}}};
  both.labels[0].values.resize(size, "placed");
  for (std::size_t row = 0; row < size; ++row) {
    both.ids.push_back(row < fitted
                           ? old.id_of(row)
                           : (added.ids.empty() ? "new " : "") + added.id_of(row - fitted));
  }
  const auto add_labels = [&](const Annotations& from, std::size_t first) {
    for (const LabelColumn& label : from.labels) {
      auto same = std::find_if(both.labels.begin() + 1, both.labels.end(),
                               [&](const LabelColumn& other) { return other.name == label.name; });
      if (same == both.labels.end()) {
        same = both.labels.insert(same, {label.name, std::vector<std::string>(size)});
      }
      std::ranges::copy(label.values, &same->values[first]);
    }
    // Roles go by name, so a fitted label is text if the new rows' label of that name is.
    both.texts.insert(both.texts.end(), from.texts.begin(), from.texts.end());
    both.categories.insert(both.categories.end(), from.categories.begin(), from.categories.end());
  };
  add_labels(old, 0);
  add_labels(added, fitted);
  return both;
}

/// Standardised rows in their own units again, since a model keeps no others.
Matrix in_given_units(Matrix rows, const ColumnStatistics& given) {
  constexpr double kSoundDigits = 13;
  for (std::size_t col = 0; col < rows.cols; ++col) {
    const double deviation = given.deviation[col] > 0 ? given.deviation[col] : 1;
    const double size = std::abs(given.mean[col]) + deviation;
    // Rounding gives whole numbers and zeros back as they were.
    const double scale = std::pow(10.0, kSoundDigits - std::ceil(std::log10(size)));
    for (std::size_t row = 0; row < rows.rows; ++row) {
      const double value = rows(row, col) * deviation + given.mean[col];
      rows(row, col) = std::isfinite(value * scale) ? std::round(value * scale) / scale : value;
    }
  }
  return rows;
}

/// The page is explained by the columns in their own units, or else by what the model made of them.
std::string page_of_both(const Data& data, Series series, const io::DataSet& both,
                         const Preparation& done, const Arguments& arguments,
                         const RunOptions& run) {
  std::optional<Features> features;
  Matrix given;
  if (done.reduction) {
    features = Features{both.view()};
    for (std::size_t axis = 1; axis <= column_count(both.view()); ++axis)
      features->names.push_back(fmt::format("component {}", axis));
  } else if (both.options.standardize && !done.is_sparse) {
    given = in_given_units(to_dense(both.view()), done.given);
    features = Features{given.view(), both.options.column_names};
  }
  return page(data, std::move(series), both, arguments, std::move(features), run);
}

/// Old and new points as one map, checked as any other is.
void draw_both(const Model& model, const Placed& placed, const PlaceOptions& options,
               const Arguments& arguments, const RunOptions& run, Writer& writer) {
  const ModelInfo& info = model.info();
  io::DataSet both{.name = placed.input.name,
                   .numbers = std::visit([](auto rows) { return io::Numbers(std::move(rows)); },
                                         stack_rows(model, placed.input.view(), options, run)),
                   .options = options_from<DataOptions>(info.options),
                   .annotations = annotate_both(placed)};
  both.options.column_names = info.column_names;
  // The rows are standardised and reduced already.
  const Data data(both.view(), {.metric = info.metric, .geodesic = both.options.geodesic}, run);

  Series series{{CheckedMap{.name = info.method, .coordinates = info.map.coordinates}},
                placed.notes()};
  Matrix& map = series.maps[0].coordinates;
  const Matrix& added = placed.placement.coordinates;
  map.values.insert(map.values.end(), added.values.begin(), added.values.end());
  map.rows += added.rows;
  CheckOptions checking = arguments.check;
  checking.keep_neighbors = arguments.report.has_value();
  series.maps[0].diagnosis = check(data, map, checking, run);

  if (arguments.plot)
    writer.write(*arguments.plot, plot_series(data, series, both.annotations, run));
  if (arguments.report) {
    writer.write(*arguments.report, page_of_both(data, std::move(series), both,
                                                 model.state().preparation(), arguments, run));
  }
}

}  // namespace

void run_place(const Arguments& arguments, Context& context) {
  validate(arguments.check);
  if (arguments.model == "-" && arguments.data == "-") {
    throw OptionError("the model and the new rows cannot both be standard input");
  }
  const Model model = Model::load(*arguments.model, context.run);
  const bool draws = arguments.report || arguments.plot;
  if (draws && model.info().metric == Metric::Precomputed) {
    throw InputError(
        "--report and --plot need the distances among all points, which a model of "
        "dissimilarities does not hold");
  }
  const std::optional<std::string> path = map_path(arguments, model.info().method);
  Writer writer(arguments, path ? std::vector{*path} : std::vector<std::string>());
  const io::DataSet input =
      io::load_data(arguments.data, options_for_new_rows(arguments.input, model.info()),
                    context.run, context.readers);

  const PlaceOptions options{.column_names = input.options.column_names,
                             .row_names = input.options.row_names,
                             .fill_missing = arguments.input.missing == io::Missing::Mean,
                             .k = arguments.check.k};
  const Placement placement = place(model, input.view(), options, context.run);
  const Placed placed{model.info(), input, placement};
  if (path) {
    writer.write(*path, io::map_file(*path, placement.coordinates.view(), input.annotations));
  }
  if (draws) draw_both(model, placed, options, arguments, context.run, writer);
  if (arguments.points) {
    writer.write(*arguments.points,
                 placed_table(placed, *arguments.points, arguments.familiarity, context.run));
  }
  if (arguments.json) writer.write(kStandardOutput, json_text(placed));
  const std::string page_lines =
      arguments.report ? note_lines(page_notes(annotate_both(placed), arguments)) : "";
  writer.commit(context.terminal, placed_summary(placed) + page_lines);
  if (arguments.familiarity && !arguments.points)
    context.terminal.say("To see each row's familiarity, add --points.\n");
}

}  // namespace truemap::cli
