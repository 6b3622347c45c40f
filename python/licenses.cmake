# Puts the licences of the libraries that a wheel holds in truemap/licenses. The viewer's script
# carries those of its own modules.
include(${PROJECT_SOURCE_DIR}/cmake/Licenses.cmake)

set(licenses ${CMAKE_CURRENT_BINARY_DIR}/licenses)
set(advice "For a wheel that is not passed on, give pip -C cmake.define.TRUEMAP_WHEEL_LICENSES=OFF.")

# Writes NAME.txt from the files that match the patterns, of which there must be one.
function(truemap_copy_license name)
  file(GLOB files LIST_DIRECTORIES false ${ARGN})
  if(NOT files)
    message(FATAL_ERROR "The licence of ${name} is not in ${ARGN}. ${advice}")
  endif()
  truemap_join_files(${files})
  file(WRITE ${licenses}/${name}.txt "${text}")
endfunction()

file(REMOVE_RECURSE ${licenses})
# Boost's licence asks for no notice with compiled code. An installed zlib stays the system's.
set(held CLI11 Eigen3 FastFloat fmt hwy nlohmann_json)
if(release_ZLIB)
  list(APPEND held ZLIB)
endif()
truemap_write_licenses(${licenses} "${advice}" ${held})

truemap_copy_license(nanobind ${nanobind_dir}/../../nanobind-*.dist-info/licenses/LICENSE)
# nanobind's hash map has its licence at the head of this file alone.
truemap_copy_license(robin-map ${nanobind_dir}/../ext/robin_map/include/tsl/robin_growth_policy.h)

# MinGW's runtime and threads are linked in. So are GCC's libraries, which ask for no notice.
if(MINGW)
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH programs)
  set(share ${programs}/../share)
  truemap_copy_license(mingw-w64 ${share}/licenses/crt/* ${share}/licenses/*winpthread*/*
                       ${share}/doc/mingw-w64-common/copyright)
endif()

install(DIRECTORY ${licenses} DESTINATION truemap COMPONENT python)
