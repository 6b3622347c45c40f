#include "io/source.hpp"

#include <initializer_list>
#include <system_error>

#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

fs::path first_there(const std::string& prefix, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    for (const char* packed : {"", ".gz"}) {
      fs::path path = os::path_of(prefix + name + packed);
      if (is_there(path)) return path;
    }
  }
  return {};
}

}  // namespace

Source locate(const std::string& source) {
  if (source == "-") return {.name = "standard input"};
  Source found{.file = os::path_of(source.empty() ? "." : source), .name = printable(source)};
  // The colon of a drive, as in C:, parts nothing.
  const std::size_t drive = os::name_of(found.file.root_name()).size();
  for (auto colon = source.find(':', drive); colon != std::string::npos && !is_there(found.file);
       colon = source.find(':', colon + 1)) {
    const fs::path file = os::path_of(source.substr(0, colon));
    if (is_there(file)) {
      found.file = file;
      found.part = source.substr(colon + 1);
    }
  }
  std::error_code error;
  if (fs::is_directory(found.file, error)) {
    const fs::path matrix = first_there(os::name_of(found.file / ""), {"matrix.mtx"});
    if (!matrix.empty()) found.file = matrix;
  }
  return found;
}

SidecarFiles sidecars_of(const fs::path& matrix) {
  const std::string path = os::name_of(matrix);
  for (const std::string_view name : {"matrix.mtx", "matrix.mtx.gz"}) {
    if (!path.ends_with(name)) continue;
    const std::string prefix = path.substr(0, path.size() - name.size());
    return {first_there(prefix, {"features.tsv", "genes.tsv"}),
            first_there(prefix, {"barcodes.tsv"})};
  }
  return {};
}

}  // namespace truemap::io
