#pragma once

#include <span>

namespace truemap::kernels {

/// Each value v becomes exp(gain · (v − peak)), which must be at most 1. Their count is a multiple
/// of `kProductColumns`. Returns their sum. Results under 1e-20 become 0, as products of tiny
/// numbers are slow.
double exponentiate(std::span<double> values, double peak, double gain);

/// Each distance d becomes 1 − exp(−(d / bandwidth)²). Their count is a multiple of
/// `kWidestVector`.
void saturate(std::span<float> distances, float bandwidth);

}  // namespace truemap::kernels
