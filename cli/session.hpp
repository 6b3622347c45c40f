#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/results.hpp"
#include "io/output.hpp"

namespace truemap::cli {

inline constexpr std::string_view kMethodField = "{method}";

/// What every command that diagnoses does first and last: claim the outputs and read the data, then
/// write the results and sum them up.
class Session {
 public:
  /// `map_paths` are for `save_map`. A bad output is refused here, before any work.
  Session(const Arguments& arguments, Context& context, const std::vector<std::string>& map_paths);

  const Data& data() const { return data_; }
  const CheckOptions& check_options() const { return check_; }
  io::LoadedMap load_map(const std::string& source) const;
  /// The map of `--init`, if there is one.
  std::optional<Matrix> initial_map();

  void save_map(const std::string& path, const Matrix& coordinates);
  void finish(std::span<const Entry> entries, const Sweep* sweep = nullptr);

 private:
  io::DataSet claim_outputs_and_read(const std::vector<std::string>& map_paths);
  void write(const std::string& path, std::string content);

  const Arguments& arguments_;
  Context& context_;
  CheckOptions check_;
  io::Outputs outputs_;
  io::DataSet input_;
  Data data_;
  std::vector<std::string> init_notes_;
  std::string written_;
};

/// Where a method's map goes: `-o` with `{method}` filled in, or else standard output, if no other
/// result has taken that.
std::optional<std::string> map_path(const Arguments& arguments, const std::string& method);

}  // namespace truemap::cli
