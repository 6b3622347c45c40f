#pragma once

namespace truemap {

/// The most that one point's k neighbours can lie beyond rank k, summed: G / 2N.
inline double worst_rank_excess(double size, double k) {
  return 2 * k < size ? k * (2 * size - 3 * k - 1) / 2 : (size - k) * (size - k - 1) / 2;
}

/// R_NX from Q_NX.
inline double rescale_overlap(double neighbors_kept, double size, double k) {
  return ((size - 1) * neighbors_kept - k) / (size - 1 - k);
}

}  // namespace truemap
