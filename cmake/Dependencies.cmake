include(FetchContent)

function(truemap_missing name debian reason)
  message(FATAL_ERROR "truemap needs ${name}, which is not installed${reason}. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${debian}")
endfunction()

# Takes the installed package, or else release TAG of its repository, or else says what to install.
# A library of headers alone gives HEADERS, its folder, and TARGET; its own build is then not run.
function(truemap_require name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;DEBIAN;ARCHIVES;TAG;HEADERS;TARGET" "OPTIONS")
  find_package(${name} ${arg_VERSION} QUIET CONFIG)
  if(${name}_FOUND)
    return()
  elseif(NOT TRUEMAP_FETCH)
    truemap_missing(${name} "${arg_DEBIAN}" "")
  endif()

  # FetchContent cannot recover from a failed download, so the archive is fetched first.
  set(archive ${FETCHCONTENT_BASE_DIR}/${name}-${arg_TAG}.tar.gz)
  if(NOT EXISTS ${archive})
    message(STATUS "Downloading ${name} ${arg_TAG}")
    file(DOWNLOAD ${arg_ARCHIVES}/${arg_TAG}.tar.gz ${archive}.part STATUS status TLS_VERIFY ON
         INACTIVITY_TIMEOUT 30)
    list(POP_FRONT status code)
    if(code)
      truemap_missing(${name} "${arg_DEBIAN}" " and could not be downloaded (${status})")
    endif()
    file(RENAME ${archive}.part ${archive})
  endif()

  if(arg_HEADERS)
    set(no_build SOURCE_SUBDIR headers-only)
  endif()
  while(arg_OPTIONS)
    list(POP_FRONT arg_OPTIONS option value)
    set(${option} ${value} CACHE BOOL "")
  endwhile()
  # Other projects' files were not written to be joined.
  set(CMAKE_UNITY_BUILD OFF)
  FetchContent_Declare(${name} URL ${archive} ${no_build})
  FetchContent_MakeAvailable(${name})
  if(arg_HEADERS)
    FetchContent_GetProperties(${name} SOURCE_DIR source)
    add_library(${arg_TARGET} INTERFACE IMPORTED)
    target_include_directories(${arg_TARGET} INTERFACE ${source}/${arg_HEADERS})
  endif()
endfunction()

find_package(Threads REQUIRED)

# Every system that truemap builds on has zlib.
find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  truemap_missing(zlib zlib1g-dev "")
endif()

truemap_require(
  Eigen3 VERSION 3.4 DEBIAN libeigen3-dev HEADERS . TARGET Eigen3::Eigen
  ARCHIVES https://gitlab.com/libeigen/eigen/-/archive/3.4.0 TAG 3.4.0)
truemap_require(
  hwy DEBIAN libhwy-dev
  ARCHIVES https://github.com/google/highway/archive TAG 1.0.3
  OPTIONS HWY_ENABLE_TESTS OFF HWY_ENABLE_EXAMPLES OFF HWY_ENABLE_CONTRIB OFF)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
truemap_require(
  fmt VERSION 9 DEBIAN libfmt-dev
  ARCHIVES https://github.com/fmtlib/fmt/archive TAG 9.1.0
  OPTIONS FMT_INSTALL ON)
truemap_require(
  FastFloat DEBIAN libfast-float-dev HEADERS include TARGET FastFloat::fast_float
  ARCHIVES https://github.com/fastfloat/fast_float/archive TAG v3.9.0)
truemap_require(
  Boost DEBIAN libboost-dev HEADERS . TARGET Boost::headers
  ARCHIVES https://archives.boost.io/release/1.74.0/source TAG boost_1_74_0)
find_package(Iconv REQUIRED)

if(TRUEMAP_BUILD_CLI OR TRUEMAP_BUILD_REPORT)
  truemap_require(
    nlohmann_json VERSION 3.10 DEBIAN nlohmann-json3-dev HEADERS include
    TARGET nlohmann_json::nlohmann_json
    ARCHIVES https://github.com/nlohmann/json/archive TAG v3.11.2)
endif()
if(TRUEMAP_BUILD_CLI)
  truemap_require(
    CLI11 VERSION 2.1 DEBIAN libcli11-dev HEADERS include TARGET CLI11::CLI11
    ARCHIVES https://github.com/CLIUtils/CLI11/archive TAG v2.1.2)
endif()
if(TRUEMAP_BUILD_TESTS)
  truemap_require(
    GTest DEBIAN "libgtest-dev libgmock-dev"
    ARCHIVES https://github.com/google/googletest/archive TAG release-1.12.1
    OPTIONS INSTALL_GTEST OFF)
endif()
