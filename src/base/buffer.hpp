#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace truemap {

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// For memory that is not yet touched. Less than a huge page is left as it is.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// For what is read all over: with millions of rows, small pages cost more than the reading.
template <class T>
std::vector<T> large_vector(std::size_t count, const T& value = T()) {
  std::vector<T> values;
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(T));
  values.assign(count, value);
  return values;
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
