#pragma once

#include <cstddef>
#include <memory>

namespace truemap {

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// Floats for the SIMD loops: aligned to a cache line, and in huge pages where there are many.
class FloatBuffer {
 public:
  FloatBuffer() = default;
  /// Leaves the values unset, so that the threads which fill them share the page faults.
  explicit FloatBuffer(std::size_t count);
  FloatBuffer(std::size_t count, float value);

  float* data() { return values_.get(); }
  const float* data() const { return values_.get(); }
  float& operator[](std::size_t position) { return data()[position]; }
  float operator[](std::size_t position) const { return data()[position]; }

 private:
  struct Release {
    std::size_t alignment;
    void operator()(float* values) const;
  };
  std::unique_ptr<float, Release> values_;
};

}  // namespace truemap
