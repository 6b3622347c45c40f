#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "truemap/error.hpp"
#include "truemap/read.hpp"

namespace truemap::io {

using Texts = std::vector<std::string>;
using Values = std::vector<double>;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

inline const Values& values_of(const DataSet& set) { return std::get<Matrix>(set.numbers).values; }

template <class Work>
std::string error_of(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// Gives each test a folder of its own.
class Files : public testing::Test {
 protected:
  Files() {
    std::string name = testing::TempDir() + "truemap-XXXXXX";
    folder_ = mkdtemp(name.data());
  }
  ~Files() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ / name; }
  std::string save(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }
  std::string content_of(const std::string& name) const {
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  DataSet load(const std::string& content, const InputOptions& options = {}) const {
    return load_data(save("data", content), options);
  }
  std::string refusal(const std::string& content, const InputOptions& options = {}) const {
    return error_of([&] { load(content, options); });
  }

  std::filesystem::path folder_;
};

}  // namespace truemap::io
