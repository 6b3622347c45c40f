#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <array>

#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/option.hpp"

namespace truemap::cli {
namespace {

void add_data(CLI::App& command, Arguments& to) {
  add_text(command, "DATA", "", to.data,
           "A table or array with a row for each point,\nor - for standard input")
      ->required();
}

void add_result_options(CLI::App& command, Arguments& to, const std::string& output_help = "") {
  begin_group(command, "Results");
  if (!output_help.empty()) add_text(command, "-o,--output", "MAP", to.output, output_help);
  auto* report =
      add_text(command, "--report", "FILE.html", to.report, "A page to explore, offline");
  command
      .add_flag("--report-without-data", to.report_without_data,
                "Leave out data, features and --text, not labels")
      ->needs(report)
      ->option_text(" ");
  add_text(command, "--plot", "FILE.svg", to.plot, "A figure for print");
  add_text(command, "--points", "FILE.csv", to.points, "Each point's scores and pressures");
  command.add_flag("--json", to.json, "Print the scores as one JSON object");
}

template <class Wanted>
void add_method_options(CLI::App& command, Arguments& to, const Wanted& is_wanted) {
  for (const auto& option : options_of<MapOptions>()) {
    if (!is_wanted(option.name)) continue;
    if (option.name == "init") {
      add_text(command, "--init", "MAP", to.init, option.help);
    } else {
      add_flag_of(command, option, to.map, option.name == "dimensions" ? "-d," : "");
    }
  }
  add_text(command, "--neighbor-graph", "FILE", to.neighbor_graph,
           "Each row's neighbours, in place of a search");
}

void add_diagnosis_options(CLI::App& command, CheckOptions& check) {
  begin_group(command, "Diagnosis");
  for (const auto& option : options_of<CheckOptions>()) add_flag_of(command, option, check);
}

void add_run_options(CLI::App& command, Arguments& to) {
  begin_group(command, "Run");
  add_number<std::uint64_t>(command, "--seed", "NUMBER", to.seed,
                            "The same seed gives the same result (default 0)");
  add_number<int>(command, "--threads", "COUNT", to.threads, "Default: all processors");
  command.add_flag("-q,--quiet", to.quiet, "No summary, notes or progress");
}

CLI::Option* add_features(CLI::App& command, Arguments& to) {
  return add_text(
      command, "--features", "FILE", to.features,
      "The columns to explain groups by, such as genes\n(default: DATA's; for an h5ad file, "
      "its X)");
}

void add_shared_options(CLI::App& command, Arguments& to) {
  add_diagnosis_options(command, to.check);
  command.add_flag("--areas", to.areas, "Add each point's area distortion");
  begin_group(command, "Findings");
  command.add_flag("--details", to.details, "Every finding and score, and the groups");
  auto* islands =
      command.add_flag("--islands", to.islands, "Add each point's island and cluster to --points");
  auto* features = add_features(command, to);
  command.add_flag("--no-findings", to.no_findings, "Judge the points alone")
      ->excludes(islands, features)
      ->option_text(" ");
  islands->option_text(" ");
  features->option_text("FILE");
  add_input_options(command, to.input);
  add_run_options(command, to);
}

void declare_map(CLI::App& command, Arguments& to) {
  add_data(command, to);
  add_result_options(command, to,
                     "A .csv, .tsv or .npy (default: standard output).\n"
                     "For several methods, put {method} in the name");
  add_text(command, "--save", "MODEL", to.save, "A model for 'truemap place'; it holds the data");
  begin_group(command, "Method");
  add_list(
      command, "-m,--method", "METHOD", to.methods,
      fmt::format("See 'truemap methods' (default {}).\n'{}' ranks every method that fits DATA",
                  kDefaultMethod, kAllMethods));
  add_method_options(command, to, [](std::string_view) { return true; });
  begin_group(command, "Diagnosis");
  add_number<int>(
      command, "--stability", "RUNS", to.stability,
      "Refit from so many random starts, and add\nhow steady each point's neighbours are");
  add_shared_options(command, to);
}

void declare_check(CLI::App& command, Arguments& to) {
  add_data(command, to);
  command.add_option("MAP", to.maps, "Maps of DATA, made by any program")
      ->type_name("")
      ->required();
  add_result_options(command, to);
  add_shared_options(command, to);
}

void declare_sweep(CLI::App& command, Arguments& to) {
  add_data(command, to);
  add_result_options(command, to, "The suggested map (default: standard output)");
  add_text(command, "--save", "MODEL", to.save, "Its model, for 'truemap place'");
  begin_group(command, "Method");
  add_number<int>(command, "--steps", "COUNT", to.steps,
                  fmt::format("How many values of λ (default {})", kDefaultSweepSteps));
  add_list(command, "--also", "METHOD", to.also, "Other methods, to set beside the curve");
  add_text(command, "-m,--method", "METHOD", to.map.method,
           fmt::format("The method to sweep (default {})", kDefaultMethod));
  add_method_options(command, to, [](std::string_view name) { return name != "tradeoff"; });
  add_shared_options(command, to);
}

void declare_mend(CLI::App& command, Arguments& to) {
  add_data(command, to);
  const auto alone = [](const std::string& path) { return std::vector{path}; };
  add_parsed(command, "MAP", "", to.maps, alone, "A map of DATA, made by any program")->required();
  add_result_options(command, to, "The mended map (default: standard output)");
  begin_group(command, "Method");
  add_method_options(command, to, [](std::string_view name) { return name == "tradeoff"; });
  add_shared_options(command, to);
}

void declare_place(CLI::App& command, Arguments& to) {
  add_text(command, "MODEL", "", to.model, "A file that --save wrote")->required();
  add_text(command, "NEW", "", to.data,
           "Rows with the fitted columns, or with the\ndistances to the fitted rows")
      ->required();
  add_result_options(command, to, "The new points (default: standard output)");
  command.add_flag("--familiarity", to.familiarity, "Add each row's familiarity to --points");
  add_diagnosis_options(command, to.check);
  add_input_options(command, to.input, Rows::New);
  add_run_options(command, to);
}

void declare_explain(CLI::App& command, Arguments& to) {
  add_data(command, to);
  add_text(command, "--group", "NAME", to.group, "Explain the rows that have this label");
  add_text(command, "--rows", "FILE", to.rows,
           "Or those that a file lists by id, such as a\nselection saved from the report");
  add_text(command, "--against", "NAME", to.against,
           "The label to set them against (default: the rest)");
  add_features(command, to);
  begin_group(command, "Results");
  add_text(command, "-o,--output", "FILE.csv", to.output, "Every feature, as a table");
  command.add_flag("--json", to.json, "Print every feature as JSON");
  add_input_options(command, to.input, Rows::Explained);
  add_run_options(command, to);
}

void declare_generate(CLI::App& command, Arguments& to) {
  add_text(command, "SHAPE", "", to.shape, "open-box, swiss-roll, s-curve or sphere")->required();
  add_number<std::size_t>(command, "-n,--count", "COUNT", to.generate.count,
                          "Default: 521 for the open box, else 2000");
  add_number<double>(command, "--noise", "SD", to.generate.noise, "Gaussian noise (default 0)");
  add_text(command, "-o,--output", "FILE", to.output,
           "A .csv, .tsv or .npy (default: standard output)");
  add_text(command, "--chart", "MAP", to.chart, "The perfect map of a swiss-roll or s-curve");
  add_run_options(command, to);
}

struct Command {
  const char* name;
  const char* purpose;
  const char* example;
  void (*declare)(CLI::App&, Arguments&);
  decltype(Arguments::command) run;
};

constexpr std::array kCommands{
    Command{"map", "Make a map of DATA, and show where it lies",
            "truemap map data.csv -o map.csv --plot map.svg", declare_map, run_map},
    Command{"check", "Show where maps that you already have lie",
            "truemap check data.csv umap.csv tsne.csv --report maps.html", declare_check,
            run_check},
    Command{"sweep", "Trade tears for false neighbours, and suggest a λ",
            "truemap sweep data.csv --also dd-hds -o best.csv --plot sweep.svg", declare_sweep,
            run_sweep},
    Command{"mend", "Move the points of any map to where they lie less",
            "truemap mend data.csv umap.csv -o mended.csv --report mended.html", declare_mend,
            run_mend},
    Command{"place", "Put new rows on a saved map, and score how they fit",
            "truemap place model.truemap new.csv -o placed.csv --points scores.csv", declare_place,
            run_place},
    Command{"explain", "List the features or words that set some rows apart",
            "truemap explain cells.csv --label type --group 'B cell'", declare_explain,
            run_explain},
    Command{"generate", "Write points on a surface, to try the rest on",
            "truemap generate swiss-roll -n 1000 --noise 0.1 -o roll.csv", declare_generate,
            run_generate},
    Command{"methods", "List the methods and the options that each uses", "truemap methods",
            [](CLI::App&, Arguments&) {}, run_methods},
};

std::string usage_problem(const CLI::App& app, const CLI::ParseError& error,
                          const std::vector<std::string>& args) {
  const auto chosen = app.get_subcommands();
  if (chosen.empty()) {
    return fmt::format("{}; see 'truemap --help' for the commands",
                       args.empty() ? "a command is needed" : "'" + args[0] + "' is not a command");
  }
  return fmt::format("{}; see 'truemap {} --help'", error.what(), chosen[0]->get_name());
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& args) {
  Arguments parsed;
  CLI::App app(
      "truemap maps data of many dimensions, and shows where any map lies: its false\n"
      "neighbours (close in the map, far in the data) and its tears (the reverse).",
      "truemap");
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", std::string("truemap " TRUEMAP_VERSION), "Print the version");
  app.allow_windows_style_options(false);  // Else /data/cells.csv is an option there.
  app.require_subcommand(1);
  app.get_formatter()->column_width(32);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("REQUIRED", "");
  app.footer(
      fmt::format("Start with:\n  {}\nEach command has its own --help.", kCommands[0].example));
  for (const Command& each : kCommands) {
    CLI::App& command = *app.add_subcommand(each.name, each.purpose)->group("Commands");
    command.footer(fmt::format("Example:\n  {}", each.example));
    command.callback([&] {
      parsed.command = each.run;
      const CLI::Option* metric = command.get_option_no_throw("--metric");
      parsed.has_metric = metric != nullptr && metric->count() > 0;
    });
    each.declare(command, parsed);
  }

  try {
    app.parse(std::vector(args.rbegin(), args.rend()));
  } catch (const CLI::CallForVersion& version) {
    return {.help = std::string(version.what()) + '\n'};
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::ParseError& error) {
    throw OptionError(usage_problem(app, error, args));
  }
  return parsed;
}

}  // namespace truemap::cli
