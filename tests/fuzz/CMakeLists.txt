# A project of its own, since it needs Clang and flags of its own. `make fuzz` runs it.
cmake_minimum_required(VERSION 3.24)
project(truemap_fuzz LANGUAGES CXX)

add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
# ASan covers these, and they double the time to compile.
add_compile_options(-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
set(CMAKE_UNITY_BUILD ON)
set(TRUEMAP_BUILD_CLI OFF)
set(TRUEMAP_BUILD_REPORT OFF)
add_subdirectory(${root} truemap EXCLUDE_FROM_ALL)

foreach(parser delimited npy matrix_market model)
  add_executable(${parser} ${parser}.cpp)
  target_include_directories(${parser} PRIVATE ${root}/src)
  target_link_options(${parser} PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_libraries(${parser} PRIVATE truemap fmt::fmt ZLIB::ZLIB)
endforeach()
