#include "io/matrix_market.hpp"

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  truemap::io::fuzz_array(truemap::io::kMatrixMarketMagic, data, size);
  return 0;
}
