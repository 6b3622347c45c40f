#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "fuzz.hpp"

namespace truemap::io {
namespace {

struct Scratch {
  std::string path =
      std::filesystem::temp_directory_path() / ("truemap-fuzz-" + std::to_string(getpid()));

  ~Scratch() { std::filesystem::remove(path); }
};

InputOptions options_for(unsigned bits, const std::string& path) {
  const auto bit = [&](unsigned place) { return (bits >> place & 1U) != 0; };
  InputOptions options{.distances = bit(0)};
  if (bit(1)) options.metadata = path;
  if (bit(2)) options.header = bit(3);
  if (bit(0)) return options;
  options.transpose = bit(4);
  options.missing = bit(5) ? Missing::Drop : Missing::Mean;
  if (bit(6)) options.labels = {"1"};
  if (bit(7)) options.columns = {"2-3"};
  return options;
}

/// The text is the data, its metadata and its map, so that the joins are reached too.
void fuzz(unsigned bits, std::string_view text) {
  static const Scratch scratch;
  std::filesystem::remove(scratch.path);
  std::ofstream(scratch.path, std::ios::binary) << text;
  const InputOptions options = options_for(bits, scratch.path);
  const RunOptions run{.threads = 1};
  DataSet set = load_data(scratch.path, options, run);
  check_shape(set.numbers);
  check(set.annotations.ids.empty() || set.annotations.ids.size() == set.rows());
  for (const LabelColumn& label : set.annotations.labels) check(label.values.size() == set.rows());
  check_one_line(set.summary);
  for (const std::string& note : set.notes) check_one_line(note);
  if (options.distances) check(column_count(set.view()) == set.rows());
  check(load_map(scratch.path, set, options, run).coordinates.rows == set.rows());
}

}  // namespace
}  // namespace truemap::io

/// The first byte chooses the options.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (size == 0) return 0;
  truemap::io::allow_refusal(
      [&] { truemap::io::fuzz(static_cast<unsigned char>(data[0]), {data + 1, size - 1}); });
  return 0;
}
