#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "os/os.hpp"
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

/// Gives each test a folder of its own, with letters in its name that no one code page has.
class Files : public testing::Test {
 protected:
  Files() { std::filesystem::create_directory(folder_); }
  ~Files() override { std::filesystem::remove_all(folder_); }

  std::string folder() const { return os::name_of(folder_); }
  std::string path(const std::string& name) const { return folder() + '/' + name; }
  std::string save(const std::string& name, const std::string& content) const {
    std::ofstream(os::path_of(path(name)), std::ios::binary) << content;
    return path(name);
  }
  std::string content_of(const std::string& name) const {
    std::ifstream file(os::path_of(path(name)), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  DataSet load(const std::string& content, const InputOptions& options = {}) const {
    return load_data(save("data", content), options);
  }
  std::string refusal(const std::string& content, const InputOptions& options = {}) const {
    return error_of([&] { load(content, options); });
  }

  os::Path folder_ = os::path_of(testing::TempDir() + "truemap-\u00FC\u0436\u5730-" +
                                 std::to_string(std::random_device()()));
};

}  // namespace truemap::io
