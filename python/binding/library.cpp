#include "base/machine.hpp"
#include "data/graph_order.hpp"
#include "io/match.hpp"
#include "module.hpp"
#include "records.hpp"
#include "rows.hpp"

namespace truemap::python {

TRUEMAP_RECORD(io::RowNames, TRUEMAP_FIELD(annotations), TRUEMAP_FIELD(index_name),
               TRUEMAP_FIELD(holds_text));
TRUEMAP_RECORD(io::Match, TRUEMAP_FIELD(rows), TRUEMAP_FIELD(doubt), TRUEMAP_FIELD(is_likely),
               TRUEMAP_FIELD(notes));
TRUEMAP_RECORD(GraphOrder, TRUEMAP_FIELD(rows), TRUEMAP_FIELD(columns), TRUEMAP_FIELD(ids));
TRUEMAP_RECORD(SparseMatrix, TRUEMAP_FIELD(row_starts), TRUEMAP_FIELD(columns),
               TRUEMAP_FIELD(values));
TRUEMAP_RECORD(parts::Rounds, TRUEMAP_FIELD(survey), TRUEMAP_FIELD(score));

/// The caller's dict keeps the function alive, as no reference can be counted without the GIL.
template <class Result, class First>
struct Convert<std::function<Result(First, const std::vector<Index>&)>> {
  static auto read(nb::handle function, std::string_view name) {
    return [function, name](const First& first, const std::vector<Index>& points) {
      const nb::gil_scoped_acquire locked;
      return from_python<Result>(function(to_python(first), to_python(points)), name);
    };
  }
};

namespace {

Data prepare(nb::handle rows, const DataOptions& options, const RunOptions& run) {
  const DataView view = view_of(rows);
  const nb::gil_scoped_release unlocked;
  return Data(view, options, run);
}

void bind_data(nb::module_& module) {
  nb::class_<HeldData>(module, "Data")
      .def("__init__",
           [](HeldData* self, const nb::object& rows, nb::handle options, nb::handle run) {
             const CalledBy python(Caller::Python);
             new (self) HeldData{rows, prepare(rows, from_python<DataOptions>(options, "options"),
                                               from_python<RunOptions>(run, "run"))};
           })
      .def_prop_ro("notes", [](const HeldData& self) { return to_python(self.data.notes()); });
}

template <class Options>
std::map<std::string, std::string> help_by_name() {
  std::map<std::string, std::string> help;
  for (const auto& option : options_of<Options>()) help.emplace(option.name, option.help);
  return help;
}

}  // namespace

void bind_library(nb::module_& module) {
  module.attr("DEFAULT_METHOD") = kDefaultMethod;
  module.attr("DEFAULT_METRIC") = name_of(DataOptions{}.metric);
  module.attr("DEFAULT_DIMENSIONS") = kDefaultDimensions;
  module.attr("DEFAULT_TRADEOFF") = kDefaultTradeoff;
  module.attr("DEFAULT_GRAPH_NEIGHBORS") = kDefaultGraphNeighbors;
  module.attr("DEFAULT_DENSITY_NORMALIZATION") = kDefaultDensityNormalization;
  module.attr("DEFAULT_DIFFUSION_TIME") = kDefaultDiffusionTime;
  module.attr("DEFAULT_SEED") = RunOptions{}.seed;

  bind_data(module);
  bind(module, "available_processors", &available_processors);
  bind(module, "methods", +[] { return std::vector(methods().begin(), methods().end()); });
  bind(module, "map_options", &help_by_name<MapOptions>);
  bind(module, "check_options", &help_by_name<CheckOptions>);
  bind(module, "data_options", &help_by_name<DataOptions>);
  bind(module, "parameter_name", +[](const std::string& option) { return spelled(option); });
  bind(module, "match_rows", &io::match_rows);
  bind(module, "settled_match", &io::settled);
  bind(module, "graph_in_order", &graph_in_order);
  bind(module, "make_map", &make_map);

  bind(module, "check", &check);
  bind(module, "worst_points", &worst_points);
  bind(module, "survey_points", &parts::survey_points);
  bind(module, "score_points", &parts::score_points);
  bind(module, "check_by_rounds", &parts::check_by_rounds);

  bind(module, "quality_curve", &quality_curve);
  bind(module, "distance_pairs", &distance_pairs);
  bind(module, "neighborhood", &neighborhood);
  bind(module, "neighbor_rows", &neighbor_rows);
  bind(module, "area_distortion", &area_distortion);
}

}  // namespace truemap::python
