#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace truemap::io {

/// What a user named as an input.
struct Source {
  std::filesystem::path file;  ///< Empty for standard input.
  std::string part;            ///< The NAME of `FILE:NAME`.
  std::string name;            ///< For messages.
};

/// A file whose own name has a colon wins over `FILE:NAME`. A 10x Genomics folder stands for its
/// matrix.
Source locate(const std::string& source);

/// The files that name the rows and the columns of a 10x Genomics matrix. Empty where absent.
struct SidecarFiles {
  std::filesystem::path features;
  std::filesystem::path barcodes;
};

SidecarFiles sidecars_of(const std::filesystem::path& matrix);

}  // namespace truemap::io
