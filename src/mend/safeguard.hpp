#pragma once

#include "truemap/mend.hpp"

namespace truemap {

/// Mending's cost is an estimate, and is blind to a collapse. This looks at the outcome itself.
class Safeguard {
 public:
  /// The arguments must outlive this object.
  Safeguard(const Data& data, const Matrix& given, const MendOptions& options,
            const RunOptions& run);

  /// Noise in many dimensions draws a whole map inwards. This scales it back, which changes no
  /// rank.
  void restore_width(Matrix& mended) const;
  /// Whether `mended` has the look of the given map, and scores no worse.
  bool allows(const Matrix& mended) const;

 private:
  bool keeps_width(const Matrix& mended) const;
  bool keeps_spacings(const Matrix& mended) const;
  bool keeps_scores(const Matrix& mended) const;

  const Data& data_;
  const Matrix& given_;
  const MendOptions& options_;
  RunOptions run_;
  Diagnosis before_;
};

}  // namespace truemap
