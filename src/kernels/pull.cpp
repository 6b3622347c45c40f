#include "kernels/pull.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pull.cpp"
#include <hwy/foreach_target.h>

#include "kernels/weights-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

template <Weight kShape>
void pull_loop(const Weighting weighting, float radius, float mass, const Anchors anchors,
               const float* point, float* factors, float* sums) {
  const auto offset = [&](std::size_t axis, std::size_t i) HWY_ATTR {
    return all(point[axis]) - load(anchors.coordinates + axis * anchors.count + i);
  };
  WideSum weights;
  for (std::size_t at = 0; at < anchors.count; at += kWidestVector) {
    HWY_UNROLL(4)
    for (std::size_t part = 0; part < kParts; ++part) {
      const std::size_t i = at + part * kLanes;
      Floats square = all(kLeastSquare);
      for (std::size_t axis = 0; axis < anchors.dimensions; ++axis) {
        square = hn::MulAdd(offset(axis, i), offset(axis, i), square);
      }
      const Floats d = load(anchors.distances + i);
      const Floats inverse = inverse_root(square);
      const Floats weight = weight_of<kShape>(weighting, d, square * inverse, all(radius));
      const auto known = d < all(kUnknown);
      weights[part] += hn::IfThenElseZero(known, weight);
      store(hn::IfThenElseZero(known, weight * hn::MulSub(d, inverse, all(1))), factors + i);
    }
  }
  sums[anchors.dimensions] += mass * weights.total();
  for (std::size_t axis = 0; axis < anchors.dimensions; ++axis) {
    WideSum force;
    for (std::size_t at = 0; at < anchors.count; at += kWidestVector) {
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < kParts; ++part) {
        const std::size_t i = at + part * kLanes;
        force[part] = hn::MulAdd(load(factors + i), offset(axis, i), force[part]);
      }
    }
    sums[axis] += mass * force.total();
  }
}

void pull_any(const Weighting& weighting, float radius, float mass, const Anchors& anchors,
              const float* point, float* scratch, float* sums) {
  const auto loop = weighting.shape == Weight::Step      ? pull_loop<Weight::Step>
                    : weighting.shape == Weight::Sigmoid ? pull_loop<Weight::Sigmoid>
                                                         : pull_loop<Weight::Inverse>;
  loop(weighting, radius, mass, anchors, point, scratch, sums);
}

void squares_loop(const Anchors anchors, const float* point, float* out) {
  for (std::size_t i = 0; i < anchors.count; i += kLanes) {
    Floats square = all(0);
    for (std::size_t axis = 0; axis < anchors.dimensions; ++axis) {
      const Floats offset = all(point[axis]) - load(anchors.coordinates + axis * anchors.count + i);
      square = hn::MulAdd(offset, offset, square);
    }
    const auto known = load(anchors.distances + i) < all(kUnknown);
    store(hn::IfThenElse(known, square, all(kUnknown)), out + i);
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(pull_any);
HWY_EXPORT(squares_loop);

void add_pull(const Weighting& weighting, float radius, float mass, const Anchors& anchors,
              const float* point, float* scratch, float* sums) {
  HWY_DYNAMIC_DISPATCH(pull_any)(weighting, radius, mass, anchors, point, scratch, sums);
}

void squares_to(const Anchors& anchors, const float* point, float* out) {
  HWY_DYNAMIC_DISPATCH(squares_loop)(anchors, point, out);
}

}  // namespace truemap::kernels
#endif
