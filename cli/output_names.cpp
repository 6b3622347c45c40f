#include "cli/output_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "io/words.hpp"
#include "os/os.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

// Any other ending, such as .txt or .dat, promises nothing.
constexpr std::array<std::string_view, 15> kFormats{".csv",  ".tsv",     ".npy", ".svg",  ".html",
                                                    ".png",  ".jpg",     ".pdf", ".eps",  ".json",
                                                    ".xlsx", ".parquet", ".npz", ".h5ad", ".mtx"};

void require_name(const std::string& path, std::string_view content,
                  std::initializer_list<std::string_view> endings) {
  const std::string ending = io::lower_case(os::name_of(os::path_of(path).extension()));
  if (std::ranges::count(kFormats, ending) == 0 || std::ranges::count(endings, ending) > 0) return;
  throw OptionError(fmt::format("cannot write {}: {}", path, content));
}

}  // namespace

void require_map_name(const std::string& path) {
  require_name(path, "coordinates go in a .csv, .tsv or .npy; for a picture use --plot or --report",
               {".csv", ".tsv", ".npy"});
}

void require_model_name(const std::string& path) {
  require_name(path, "--save writes a model, as in model.truemap; for the map use -o", {});
}

void require_points_name(const std::string& path) {
  require_name(path, "--points writes a .csv or .tsv", {".csv", ".tsv"});
}

void require_table_name(const std::string& path) {
  require_name(path, "this table goes in a .csv or .tsv", {".csv", ".tsv"});
}

void require_plot_name(const std::string& path) {
  require_name(path, "--plot writes SVG, so end its name in .svg", {".svg"});
}

}  // namespace truemap::cli
