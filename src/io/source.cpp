#include "io/source.hpp"

#include <initializer_list>
#include <system_error>

#include "io/words.hpp"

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
      if (is_there(prefix + name + packed)) return prefix + name + packed;
    }
  }
  return {};
}

}  // namespace

Source locate(const std::string& source) {
  if (source == "-") return {.name = "standard input"};
  Source found{.file = source.empty() ? "." : source, .name = printable(source)};
  for (auto colon = source.find(':'); colon != std::string::npos && !is_there(found.file);
       colon = source.find(':', colon + 1)) {
    if (is_there(source.substr(0, colon))) {
      found.file = source.substr(0, colon);
      found.part = source.substr(colon + 1);
    }
  }
  std::error_code error;
  if (fs::is_directory(found.file, error)) {
    const fs::path matrix = first_there((found.file / "").string(), {"matrix.mtx"});
    if (!matrix.empty()) found.file = matrix;
  }
  return found;
}

SidecarFiles sidecars_of(const fs::path& matrix) {
  const std::string path = matrix.string();
  for (const std::string_view name : {"matrix.mtx", "matrix.mtx.gz"}) {
    if (!path.ends_with(name)) continue;
    const std::string prefix = path.substr(0, path.size() - name.size());
    return {first_there(prefix, {"features.tsv", "genes.tsv"}),
            first_there(prefix, {"barcodes.tsv"})};
  }
  return {};
}

}  // namespace truemap::io
