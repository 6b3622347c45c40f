#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/write.hpp"  // IWYU pragma: export

namespace truemap::io {

/// The outputs of one run, written whole or not at all.
///
/// `add` each before the work starts, `write` each after it, then `commit`. Until then no output
/// is touched, and the destructor removes what was staged. "-" is standard output. It, devices and
/// pipes are written to and never replaced. All failures throw `Error`.
class Outputs {
 public:
  /// `sources` are all that the run reads, as the user gave them: `FILE:NAME` and "-" too.
  explicit Outputs(const std::vector<std::string>& sources);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// Refuses a path that cannot be written, or that is an input or another output by any name.
  void add(const std::string& path);
  /// Stages the whole content of a path that was added. A name that ends in `.gz` is packed.
  void write(const std::string& path, std::string content);
  void commit();

 private:
  struct Target {
    std::string name;
    std::filesystem::path file;  ///< With links followed.
    bool is_stream = false;
    bool is_written = false;
    std::string content;           ///< Of a stream.
    std::filesystem::path staged;  ///< Of a file.
  };

  std::vector<std::filesystem::path> inputs_;
  std::vector<Target> targets_;
};

/// Writes and flushes, and throws `Error` on a full disk or a closed pipe. The program must ignore
/// SIGPIPE and SIGXFSZ, or those end it first.
void write_standard_output(std::string_view text);

}  // namespace truemap::io
