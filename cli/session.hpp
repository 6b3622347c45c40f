#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/features.hpp"
#include "cli/writer.hpp"
#include "truemap/results.hpp"

namespace truemap::cli {

/// What every command that diagnoses does first and last: claim the outputs and read the data, then
/// write the results and sum them up.
class Session {
 public:
  /// The paths are for `save_map` and `save_model`. A bad output is refused here, before any work.
  Session(const Arguments& arguments, Context& context, const std::vector<std::string>& map_paths,
          const std::vector<std::string>& model_paths = {});

  const Data& data() const { return data_; }
  const CheckOptions& check_options() const { return check_; }
  /// The command's MAP arguments, not yet checked.
  std::vector<CheckedMap> take_maps() { return std::move(maps_); }
  /// The map of `--init`, if there is one.
  std::optional<Matrix> initial_map();
  /// Has the time left cover one map's check and findings, and with `makes_it` its making too.
  void expect_one_map(bool makes_it);
  Diagnosis diagnose(const std::string& name, const Matrix& coordinates) const;

  void save_map(const std::string& path, const Matrix& coordinates);
  void save_model(const std::string& path, const MapOptions& options, const MapResult& map);
  /// Adds the columns of `--areas` to the maps, and writes all results.
  void finish(Series series);

 private:
  void add_findings_to(Series& series) const;

  const Arguments& arguments_;
  Context& context_;
  CheckOptions check_;
  double check_cost_ = 0;
  Writer writer_;
  io::DataSet input_;
  std::vector<CheckedMap> maps_;  ///< Before the data is prepared, as they may take rows from it.
  Data data_;
  std::optional<ReadFeatures> features_;  ///< For the findings and the page.
  std::vector<std::string> notes_;        ///< On the inputs.
};

}  // namespace truemap::cli
