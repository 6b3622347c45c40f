#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "truemap/check.hpp"

/// A check in parts, for spreading over machines. Points are split in any way, and each of the two
/// rounds gives a matrix with a row for each point. Stacked in the points' order,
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

Matrix survey_points(const Data& data, const Matrix& map, int k, const std::vector<Index>& points,
                     const RunOptions& run = {});
/// A matrix for each of `calibrations`, which must share their k.
std::vector<Matrix> score_points(const Data& data, const Matrix& map,
                                 const std::vector<Calibration>& calibrations,
                                 const std::vector<Index>& points, const RunOptions& run = {});

/// How those two are had for any points, from wherever they are computed.
struct Rounds {
  std::function<Matrix(int k, const std::vector<Index>& points)> survey;
  std::function<std::vector<Matrix>(const std::vector<Calibration>&,
                                    const std::vector<Index>& points)>
      score;
};

/// `check`, exact or estimated as `options` ask. The points that are scored exactly go to `rounds`.
/// The rest of an estimate takes linear time, and is done here.
Diagnosis check_by_rounds(const Data& data, const Matrix& map, const CheckOptions& options,
                          const Rounds& rounds, const RunOptions& run = {});

// An exact check step by step, for ranges of rows.

Matrix survey_rows(const Data& data, const Matrix& map, const CheckOptions& options, RowRange rows,
                   const RunOptions& run = {});
Calibration calibrate(const Data& data, const Matrix& map, const CheckOptions& options,
                      const Matrix& surveys, const RunOptions& run = {});

Matrix score_rows(const Data& data, const Matrix& map, const Calibration& calibration,
                  RowRange rows, const RunOptions& run = {});
Diagnosis merge(const Data& data, const Matrix& map, const CheckOptions& options,
                const Calibration& calibration, const Matrix& scores, const RunOptions& run = {});

}  // namespace truemap::parts
