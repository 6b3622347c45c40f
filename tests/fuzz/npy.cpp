#include "io/npy.hpp"

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  truemap::io::fuzz_array(truemap::io::kNpyMagic, data, size);
  return 0;
}
