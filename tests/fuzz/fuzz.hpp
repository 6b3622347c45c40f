#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>

#include "io/read.hpp"
#include "io/reshape.hpp"

namespace truemap::io {

inline void check(bool holds) {
  if (!holds) std::abort();
}

inline void check_one_line(std::string_view text) {
  check(std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }));
}

/// Input may be refused, in one line. Anything else that goes wrong is a finding.
template <class Work>
void allow_refusal(Work work) {
  try {
    work();
  } catch (const Error& error) {
    check_one_line(error.what());
  }
}

inline void check_shape(Numbers& numbers) {
  const std::size_t rows = row_count(view_of(numbers));
  const std::size_t cols = column_count(view_of(numbers));
  std::size_t next = 0;
  for_each_value(numbers, [&](std::size_t row, std::size_t col, double) {
    check(row < rows && col < cols && row * cols + col >= next);
    next = row * cols + col + 1;
  });
  std::visit(
      [&](const auto& held) {
        check(kIsSparse<decltype(held)> || held.values.size() == rows * cols);
      },
      numbers);
}

/// Reads an array as features, as dissimilarities and as labels.
inline void fuzz_array(std::string_view magic, const char* data, std::size_t size) {
  const auto read = [&](Purpose purpose, bool distances) {
    allow_refusal([&] {
      Run run({.threads = 1});
      ByteStream bytes(std::string(magic).append(data, size), run);
      Table table = read_bytes(bytes, purpose, {.distances = distances});
      check_shape(table.numbers);
      for (const LabelColumn& label : table.annotations.labels) {
        check(label.values.size() == table.rows());
      }
    });
  };
  read(Purpose::Data, false);
  read(Purpose::Data, true);
  read(Purpose::Metadata, false);
}

}  // namespace truemap::io
