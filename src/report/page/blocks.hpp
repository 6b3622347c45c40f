#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace truemap::page {

/// The arrays of a page, each compressed into an element of its own, so that the viewer can unpack
/// only what it shows. Adding one returns its element's id. viewer/src/data/blocks.ts reads them.
class Blocks {
 public:
  /// `prefix` keeps the ids of two sets apart.
  explicit Blocks(std::string_view prefix) : prefix_(prefix) {}

  std::string add_text(std::string_view text);
  std::string add(std::span<const std::uint32_t> values);
  std::string add(std::span<const float> values);
  /// In single precision where that loses nothing.
  std::string add(std::span<const double> values);

  const std::string& html() const { return html_; }
  /// Takes back what was added since `html` had this size.
  void cut_to(std::size_t size);

 private:
  std::string append(std::string_view type, std::string_view bytes);

  std::string prefix_;
  std::string html_;
  std::size_t count_ = 0;
  /// Maps of one data set have the same true neighbours, which are stored once.
  struct Stored {
    std::string id;
    std::size_t begin;
    std::size_t size;
  };
  std::vector<Stored> stored_;
};

}  // namespace truemap::page
