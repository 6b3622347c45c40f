// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_GATHERED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_GATHERED_INL
#undef TRUEMAP_KERNELS_GATHERED_INL
#else
#define TRUEMAP_KERNELS_GATHERED_INL
#endif

#include <cstring>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Copies of `kCount` scattered points, to be read as vectors. The processors' own gathers are
/// slower than this, and on some several times so. A plane's points are copied in one move each.
template <bool kPlane, std::size_t kCount>
struct Gathered {
  float* values;
  std::size_t dimensions;

  HWY_INLINE void put(std::size_t slot, const float* position) const {
    if constexpr (kPlane) {
      std::memcpy(values + 2 * slot, position, 2 * sizeof(float));
    } else {
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        values[axis * kCount + slot] = position[axis];
      }
    }
  }

  HWY_INLINE Floats along(std::size_t axis, std::size_t slot) const {
    if constexpr (!kPlane) return load(values + axis * kCount + slot);
    Floats x = all(0);
    Floats y = all(0);
    hn::LoadInterleaved2(kFloats, values + 2 * slot, x, y);
    return axis == 0 ? x : y;
  }
};

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
