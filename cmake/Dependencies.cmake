include(${CMAKE_CURRENT_LIST_DIR}/Require.cmake)

find_package(Threads REQUIRED)

# Every system that truemap builds on has zlib.
find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  truemap_missing(zlib zlib1g-dev "")
endif()

truemap_require(
  Eigen3 VERSION 3.4 DEBIAN libeigen3-dev HEADERS . TARGET Eigen3::Eigen
  URL https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz
  SHA256 8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72)
truemap_require(
  hwy DEBIAN libhwy-dev
  URL https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
  SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  OPTIONS HWY_ENABLE_TESTS OFF HWY_ENABLE_EXAMPLES OFF HWY_ENABLE_CONTRIB OFF HWY_ENABLE_INSTALL OFF)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
  # This release exports no package, and ours cannot be exported without one.
  install(TARGETS hwy EXPORT hwy)
  install(EXPORT hwy NAMESPACE hwy:: FILE hwy-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/hwy)
endif()
truemap_require(
  fmt VERSION 9 DEBIAN libfmt-dev
  URL https://github.com/fmtlib/fmt/archive/9.1.0.tar.gz
  SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2
  OPTIONS FMT_INSTALL ON)
truemap_require(
  FastFloat DEBIAN libfast-float-dev HEADERS include TARGET FastFloat::fast_float
  URL https://github.com/fastfloat/fast_float/archive/refs/tags/v3.9.0.tar.gz
  SHA256 a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb)
truemap_require(
  Boost DEBIAN libboost-dev HEADERS . TARGET Boost::headers
  URL https://archives.boost.io/release/1.74.0/source/boost_1_74_0.tar.gz
  SHA256 afff36d392885120bcac079148c177d1f6f7730ec3d47233aa51b0afa4db94a5)
find_package(Iconv REQUIRED)

truemap_require(
  nlohmann_json VERSION 3.10 DEBIAN nlohmann-json3-dev HEADERS include
  TARGET nlohmann_json::nlohmann_json
  URL https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
  SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
if(TRUEMAP_BUILD_CLI)
  truemap_require(
    CLI11 VERSION 2.1 DEBIAN libcli11-dev HEADERS include TARGET CLI11::CLI11
    URL https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz
    SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
endif()
if(TRUEMAP_BUILD_TESTS)
  truemap_require(
    GTest DEBIAN "libgtest-dev libgmock-dev"
    URL https://github.com/google/googletest/archive/release-1.12.1.tar.gz
    SHA256 81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2
    OPTIONS INSTALL_GTEST OFF)
endif()
