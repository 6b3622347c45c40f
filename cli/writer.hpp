#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "io/output.hpp"

namespace truemap::cli {

inline constexpr std::string_view kMethodField = "{method}";
inline constexpr const char* kStandardOutput = "-";

/// All outputs of a command: claimed before the work, and written together after it.
class Writer {
 public:
  /// Refuses a bad output, among these paths or the results that `arguments` asks for.
  Writer(const Arguments& arguments, const std::vector<std::string>& map_paths,
         const std::vector<std::string>& model_paths = {});

  void write(const std::string& path, std::string content);
  /// Puts the files in place, then says `summary` and what was written.
  void commit(Terminal& terminal, std::string_view summary);

 private:
  io::Outputs outputs_;
  std::string written_;
};

/// Whether no result but a map goes to standard output.
bool standard_output_is_free(const Arguments& arguments);

/// `path` with `{method}` filled in.
std::string path_for(std::string path, const std::string& method);

/// Where a method's map goes: `-o`, or else standard output, if no other result has taken that.
std::optional<std::string> map_path(const Arguments& arguments, const std::string& method);

}  // namespace truemap::cli
