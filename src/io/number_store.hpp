#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/machine.hpp"

namespace truemap::io {

/// Collects an unknown count of numbers. A growing vector would hold them twice as it moved.
class NumberStore {
 public:
  /// Room for `count` more numbers in a row, valid until the next call.
  double* extend(std::size_t count) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < count) {
      const std::size_t room = std::max(count, std::clamp(size_, kSmallestBlock, kLargestBlock));
      // `take` needs address space for a second copy, though little of it at any time is memory.
      require_memory(2.0 * sizeof(double) * static_cast<double>(size_ + room), "reading on");
      blocks_.emplace_back().reserve(room);
    }
    std::vector<double>& block = blocks_.back();
    block.resize(block.size() + count);
    size_ += count;
    return block.data() + block.size() - count;
  }

  std::vector<double> take() {
    std::vector<double> values;
    values.reserve(std::exchange(size_, 0));
    for (std::vector<double>& block : blocks_) {
      values.insert(values.end(), block.begin(), block.end());
      block = std::vector<double>();
    }
    blocks_.clear();
    return values;
  }

 private:
  static constexpr std::size_t kSmallestBlock = 1024;
  /// Large enough that the allocator gives a freed one straight back to the system.
  static constexpr std::size_t kLargestBlock = 5'000'000;

  std::vector<std::vector<double>> blocks_;
  std::size_t size_ = 0;
};

/// Counts the memory that cells kept as text take, and checks it each time that it doubles.
class TextBudget {
 public:
  void spend(std::size_t length) {
    bytes_ += sizeof(std::string) + length;
    if (bytes_ < next_check_) return;
    next_check_ = 2 * bytes_;
    require_memory(2.0 * static_cast<double>(next_check_), "reading on");
  }

 private:
  std::size_t bytes_ = 0;
  std::size_t next_check_ = std::size_t{1} << 24;
};

}  // namespace truemap::io
