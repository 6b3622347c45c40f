#pragma once

#include <cstddef>

#include "truemap/check.hpp"

/// An exact check in parts, for spreading over machines. Rows are split into ranges in any way,
/// and each of the two rounds gives a matrix with a row for each point. Stacked in row order,
/// they lead to the same bits as `check`, without its neighbour lists.
namespace truemap::parts {

struct RowRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// What the first round settles for the second.
struct Calibration {
  int k = 0;
  double sigma = 0;
  double scale = 1;
};

Matrix survey_rows(const Data& data, const Matrix& map, const CheckOptions& options, RowRange rows,
                   const RunOptions& run = {});
Calibration calibrate(const Data& data, const Matrix& map, const CheckOptions& options,
                      const Matrix& surveys, const RunOptions& run = {});

Matrix score_rows(const Data& data, const Matrix& map, const Calibration& calibration,
                  RowRange rows, const RunOptions& run = {});
Diagnosis merge(const Data& data, const Matrix& map, const CheckOptions& options,
                const Calibration& calibration, const Matrix& scores, const RunOptions& run = {});

}  // namespace truemap::parts
