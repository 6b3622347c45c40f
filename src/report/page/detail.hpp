#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "report/page/blocks.hpp"
#include "truemap/results.hpp"

namespace truemap::page {

/// How much a page holds of each point. That is everything, unless the page would be too large.
class Detail {
 public:
  Detail(std::size_t points, std::size_t k, std::size_t maps);

  bool is_whole() const { return is_whole_; }
  /// Of each point's true neighbours.
  std::size_t listed() const { return listed_; }

  /// `trueNeighbors`, `mapNeighbors` and `kept`.
  nlohmann::json describe_neighbors(const Diagnosis& found, Blocks& blocks) const;
  std::vector<float> scores(std::span<const double> values, double unit) const;
  std::vector<double> coordinates(const Matrix& map) const;

 private:
  std::size_t k_;
  bool is_whole_;
  std::size_t listed_;
};

}  // namespace truemap::page
