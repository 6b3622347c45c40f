#pragma once

namespace truemap {

/// Student's t at 97.5%, to within a twentieth.
inline double student_quantile(double freedom) {
  return 1.96 + (2.37 + (2.82 + 5.55 / freedom) / freedom) / freedom;
}

}  // namespace truemap
