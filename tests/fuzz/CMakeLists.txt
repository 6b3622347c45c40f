# A project of its own, since it needs Clang and builds the readers alone. `make fuzz` runs it.
cmake_minimum_required(VERSION 3.24)
project(truemap_fuzz LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Dependencies.cmake)

file(GLOB sources CONFIGURE_DEPENDS ${root}/src/io/*.cpp ${root}/src/base/*.cpp)
add_library(readers STATIC ${sources})
target_compile_features(readers PUBLIC cxx_std_20)
target_include_directories(readers PUBLIC ${root}/include ${root}/src)
target_compile_definitions(readers PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(readers PUBLIC -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined
                                      -fno-sanitize-recover=all)
# ASan covers these, and they double the time to compile.
target_compile_options(readers PUBLIC -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
target_link_options(readers PUBLIC -fsanitize=fuzzer,address,undefined)
target_link_libraries(readers PUBLIC Threads::Threads fmt::fmt ZLIB::ZLIB FastFloat::fast_float
                                     Iconv::Iconv)

foreach(parser delimited npy matrix_market)
  add_executable(${parser} ${parser}.cpp)
  target_link_libraries(${parser} PRIVATE readers)
endforeach()
