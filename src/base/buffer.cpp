#include "base/buffer.hpp"

#include <algorithm>
#include <new>

#include "os/os.hpp"

namespace truemap {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  os::use_huge_pages(memory, bytes / kHugePage * kHugePage);
}

FloatBuffer::FloatBuffer(std::size_t count) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t alignment = count * sizeof(float) >= kHugePage ? kHugePage : kCacheLine;
  const std::size_t bytes = round_up(count * sizeof(float), alignment);
  values_ = {static_cast<float*>(::operator new(bytes, std::align_val_t{alignment})), {alignment}};
  prefer_huge_pages(data(), bytes);
}

FloatBuffer::FloatBuffer(std::size_t count, float value) : FloatBuffer(count) {
  std::fill_n(data(), count, value);
}

void FloatBuffer::Release::operator()(float* values) const {
  ::operator delete(values, std::align_val_t{alignment});
}

}  // namespace truemap
