// The inner loops of the stress methods: the update of curvilinear component analysis, which is
// stochastic gradient descent (SGD) a pivot at a time, and the summed forces of a SMACOF-like step.

#include "kernels/forces.hpp"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/forces.cpp"
#include <hwy/foreach_target.h>

#include "kernels/weights-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

// Stored distances stream in from main memory.
constexpr std::size_t kReadAhead = 8 * kBlock;

/// The offsets from one pivot to a vector of points. A plane's are kept in registers.
template <bool kPlane>
class Offsets {
 public:
  HWY_INLINE Offsets(const float* pivot, std::size_t dimensions)
      : pivot_(pivot), dimensions_(dimensions) {
    if constexpr (kPlane) {
      pivot_x_ = all(pivot[0]);
      pivot_y_ = all(pivot[kBlock]);
    }
  }

  HWY_INLINE void aim_at(const float* points) {
    points_ = points;
    if constexpr (kPlane) {
      x_ = load(points) - pivot_x_;
      y_ = load(points + kBlock) - pivot_y_;
    }
  }

  HWY_INLINE Floats squares() const {
    Floats square = all(kLeastSquare);
    if constexpr (kPlane) return hn::MulAdd(y_, y_, hn::MulAdd(x_, x_, square));
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      square = hn::MulAdd(along(axis), along(axis), square);
    }
    return square;
  }

  HWY_INLINE void add_to(float* block, Floats factor) const {
    if constexpr (kPlane) {
      store(hn::MulAdd(factor, x_, load(block)), block);
      store(hn::MulAdd(factor, y_, load(block + kBlock)), block + kBlock);
      return;
    }
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      store(hn::MulAdd(factor, along(axis), load(block + axis * kBlock)), block + axis * kBlock);
    }
  }

 private:
  HWY_INLINE Floats along(std::size_t axis) const {
    return load(points_ + axis * kBlock) - all(pivot_[axis * kBlock]);
  }

  const float* pivot_;
  const float* points_ = nullptr;
  std::size_t dimensions_;
  Floats pivot_x_ = all(0);
  Floats pivot_y_ = all(0);
  Floats x_ = all(0);
  Floats y_ = all(0);
};

/// The lengths of the offsets to a block of points. They get a pass of their own, as the wait for
/// each root would hold up the rest of the work.
struct BlockLengths {
  template <bool kPlane>
  HWY_INLINE void measure(Offsets<kPlane>& offsets, const float* points) {
    for (std::size_t i = 0; i < kBlock; i += kLanes) {
      offsets.aim_at(points + i);
      const Floats square = offsets.squares();
      store(square, squares + i);
      store(inverse_root(square), inverses + i);
    }
  }

  alignas(kWidestVector * sizeof(float)) float squares[kBlock];
  float inverses[kBlock];
};

template <Weight kShape, bool kPlane>
void descend_loop(const Weighting weighting, float rate, const BlockPair pair, float* at_turn) {
  BlockLengths lengths;
  for (std::size_t pivot = 0; pivot < pair.pivot_count; ++pivot) {
    for (std::size_t axis = 0; at_turn != nullptr && axis < pair.dimensions; ++axis) {
      at_turn[axis * kBlock + pivot] = pair.pivots[axis * kBlock + pivot];
    }
    Offsets<kPlane> offsets(pair.pivots + pivot, pair.dimensions);
    const Floats radius = all(pair.pivot_radii[pivot]);
    const float* distances = pair.distances + pivot * kBlock;
    lengths.measure(offsets, pair.points);
    for (std::size_t i = 0; i < kBlock; i += kLanes) {
      hwy::Prefetch(distances + i + kReadAhead);
      const Floats d = load(distances + i);
      offsets.aim_at(pair.points + i);
      const Floats square = load(lengths.squares + i);
      const Floats inverse = load(lengths.inverses + i);
      const Floats weight = weight_of<kShape>(weighting, d, square * inverse, radius);
      const Floats share = hn::Min(weight * all(rate), all(1));
      offsets.add_to(pair.points + i,
                     hn::IfThenElseZero(d < all(kUnknown), share * hn::MulSub(d, inverse, all(1))));
    }
  }
}

template <Weight kShape, bool kPlane>
void springs_loop(const Weighting weighting, const BlockPair pair, const float* point_radii,
                  float* sums) {
  float* weights = sums + pair.dimensions * kBlock;
  BlockLengths lengths;
  for (std::size_t pivot = 0; pivot < pair.pivot_count; ++pivot) {
    Offsets<kPlane> offsets(pair.pivots + pivot, pair.dimensions);
    const Floats radius = all(pair.pivot_radii[pivot]);
    const float* distances = pair.distances + pivot * kBlock;
    lengths.measure(offsets, pair.points);
    for (std::size_t i = 0; i < kBlock; i += kLanes) {
      hwy::Prefetch(distances + i + kReadAhead);
      const Floats d = load(distances + i);
      offsets.aim_at(pair.points + i);
      const Floats square = load(lengths.squares + i);
      const Floats inverse = load(lengths.inverses + i);
      Floats weight = weight_of<kShape>(weighting, d, square * inverse, radius);
      if constexpr (kShape == Weight::Step) {
        weight = weight + weight_of<kShape>(weighting, d, square * inverse, load(point_radii + i));
      }
      // A point has no spring to itself, nor to a twin on its spot: twins' sums must not differ.
      const auto known = hn::And(d<all(kUnknown), square> all(kLeastSquare));
      offsets.add_to(sums + i, hn::IfThenElseZero(known, weight * hn::MulSub(d, inverse, all(1))));
      store(load(weights + i) + hn::IfThenElseZero(known, weight), weights + i);
    }
  }
}

template <Weight kShape>
void descend_shape(const Weighting& weighting, float rate, const BlockPair& pair, float* at_turn) {
  const auto loop = pair.dimensions == 2 ? descend_loop<kShape, true> : descend_loop<kShape, false>;
  loop(weighting, rate, pair, at_turn);
}

template <Weight kShape>
void springs_shape(const Weighting& weighting, const BlockPair& pair, const float* point_radii,
                   float* sums) {
  const auto loop = pair.dimensions == 2 ? springs_loop<kShape, true> : springs_loop<kShape, false>;
  loop(weighting, pair, point_radii, sums);
}

void descend_any(const Weighting& weighting, float rate, const BlockPair& pair, float* at_turn) {
  const auto loop = weighting.shape == Weight::Step      ? descend_shape<Weight::Step>
                    : weighting.shape == Weight::Sigmoid ? descend_shape<Weight::Sigmoid>
                                                         : descend_shape<Weight::Inverse>;
  loop(weighting, rate, pair, at_turn);
}

void springs_any(const Weighting& weighting, const BlockPair& pair, const float* point_radii,
                 float* sums) {
  const auto loop = weighting.shape == Weight::Step      ? springs_shape<Weight::Step>
                    : weighting.shape == Weight::Sigmoid ? springs_shape<Weight::Sigmoid>
                                                         : springs_shape<Weight::Inverse>;
  loop(weighting, pair, point_radii, sums);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(descend_any);
HWY_EXPORT(springs_any);

void descend(const Weighting& weighting, float rate, const BlockPair& pair,
             float* positions_at_turn) {
  HWY_DYNAMIC_DISPATCH(descend_any)(weighting, rate, pair, positions_at_turn);
}

void add_springs(const Weighting& weighting, const BlockPair& pair, const float* point_radii,
                 float* sums) {
  HWY_DYNAMIC_DISPATCH(springs_any)(weighting, pair, point_radii, sums);
}

}  // namespace truemap::kernels
#endif
