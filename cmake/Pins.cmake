# The libraries that truemap uses, and the release of each that is built where it is not installed.
#
#   VERSION        the oldest installed version that will do
#   TARGET         what to link
#   URL, SHA256    the release
#   DEBIAN         the packages to install
#   DEBIAN_SOURCE  the source package, and the checksum of its archive where Debian 12 repacks it
#   HEADERS        the release's include folder. Without it, the release's own build is run
#   FOLDER         the folder within that which the includes name
#   SOURCES        the files to compile, with DEFINITIONS
#   LICENSES       the release's licence files
#   COMMON         the licences that Debian's copyright file names without giving their text
#   UNPACK         the parts to unpack, if not all
macro(truemap_pin name)
  cmake_parse_arguments(pin_${name} "" "VERSION;TARGET;URL;SHA256;HEADERS;FOLDER"
                        "DEBIAN;DEBIAN_SOURCE;SOURCES;DEFINITIONS;LICENSES;COMMON;UNPACK" ${ARGN})
endmacro()

truemap_pin(
  Boost TARGET Boost::headers DEBIAN libboost-dev
  URL https://archives.boost.io/release/1.74.0/source/boost_1_74_0.tar.gz
  SHA256 afff36d392885120bcac079148c177d1f6f7730ec3d47233aa51b0afa4db94a5
  HEADERS . FOLDER boost LICENSES LICENSE_1_0.txt
  UNPACK boost_1_74_0/boost boost_1_74_0/LICENSE_1_0.txt)
truemap_pin(
  CLI11 VERSION 2.1 TARGET CLI11::CLI11 DEBIAN libcli11-dev
  URL https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz
  SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb
  DEBIAN_SOURCE cli11 8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d
  HEADERS include FOLDER CLI LICENSES LICENSE)
truemap_pin(
  Eigen3 VERSION 3.4 TARGET Eigen3::Eigen DEBIAN libeigen3-dev
  URL https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz
  SHA256 8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72
  DEBIAN_SOURCE eigen3 b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
  HEADERS . FOLDER Eigen LICENSES COPYING.README COPYING.MPL2 COPYING.BSD COPYING.APACHE
  COMMON MPL-2.0 Apache-2.0)
truemap_pin(
  FastFloat TARGET FastFloat::fast_float DEBIAN libfast-float-dev
  URL https://github.com/fastfloat/fast_float/archive/refs/tags/v3.9.0.tar.gz
  SHA256 a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb
  DEBIAN_SOURCE fast-float
  HEADERS include FOLDER fast_float LICENSES LICENSE-MIT LICENSE-APACHE COMMON Apache-2.0)
truemap_pin(
  fmt VERSION 9 TARGET fmt::fmt DEBIAN libfmt-dev
  URL https://github.com/fmtlib/fmt/archive/9.1.0.tar.gz
  SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2
  DEBIAN_SOURCE fmtlib 84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583
  HEADERS include FOLDER fmt SOURCES src/format.cc LICENSES LICENSE.rst)
truemap_pin(
  GTest TARGET GTest::gmock DEBIAN libgtest-dev libgmock-dev
  URL https://github.com/google/googletest/archive/release-1.12.1.tar.gz
  SHA256 81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2
  DEBIAN_SOURCE googletest)
truemap_pin(
  hwy TARGET hwy::hwy DEBIAN libhwy-dev
  URL https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
  SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  DEBIAN_SOURCE highway
  HEADERS . FOLDER hwy SOURCES hwy/per_target.cc hwy/targets.cc DEFINITIONS HWY_STATIC_DEFINE
  LICENSES LICENSE COMMON Apache-2.0)
truemap_pin(
  nlohmann_json VERSION 3.10 TARGET nlohmann_json::nlohmann_json DEBIAN nlohmann-json3-dev
  URL https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
  SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273
  DEBIAN_SOURCE nlohmann-json3
  HEADERS include FOLDER nlohmann LICENSES LICENSE.MIT)
# Without the gz* functions, which truemap does not call. Debian's archive is of 1.2.13.
truemap_pin(
  ZLIB TARGET ZLIB::ZLIB DEBIAN zlib1g-dev
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
  DEBIAN_SOURCE zlib 71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1
  HEADERS . LICENSES LICENSE
  SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
