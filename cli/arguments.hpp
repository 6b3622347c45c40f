#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/generate.hpp"
#include "truemap/read.hpp"
#include "truemap/sweep.hpp"

namespace truemap::cli {

struct Context;

inline constexpr std::string_view kAllMethods = "all";

/// All that a command line can say. Each command reads its own part.
struct Arguments {
  /// The command to run. Null where the answer is `help`, as for `--help` and `--version`.
  void (*command)(const Arguments&, Context&) = nullptr;
  std::string help;

  std::string data;
  std::vector<std::string> maps;
  std::optional<std::string> model;
  io::InputOptions input;
  bool has_metric = false;  ///< `--metric` was given, be it the default.

  std::vector<std::string> methods;
  MapOptions map;
  std::optional<std::string> init;
  std::optional<std::string> neighbor_graph;
  CheckOptions check;
  bool areas = false;
  bool no_findings = false;
  bool islands = false;
  bool details = false;
  bool familiarity = false;
  std::optional<std::string> features;
  std::optional<int> stability;
  int steps = kDefaultSweepSteps;
  std::vector<std::string> also;

  std::optional<std::string> group;
  std::optional<std::string> rows;
  std::optional<std::string> against;

  std::string shape;
  GenerateOptions generate;
  std::optional<std::string> chart;

  std::optional<std::string> output;
  std::optional<std::string> save;
  std::optional<std::string> report;
  bool report_without_data = false;
  std::optional<std::string> plot;
  std::optional<std::string> points;
  bool json = false;

  std::uint64_t seed = 0;
  int threads = 0;
  bool quiet = false;
};

/// Throws `OptionError`.
Arguments parse_arguments(const std::vector<std::string>& args);

}  // namespace truemap::cli
