cmake_minimum_required(VERSION 3.24)
project(truemap VERSION 0.1.0 LANGUAGES CXX)

option(TRUEMAP_BUILD_CLI "Build the truemap command" ON)
option(TRUEMAP_BUILD_REPORT "Build truemap::report, the HTML page, which needs Node" ON)
option(TRUEMAP_BUILD_PYTHON "Build the Python extension, which needs the two above" OFF)
option(TRUEMAP_BUILD_R "Build the R binding, which needs the report, R and cpp11" OFF)
option(TRUEMAP_BUILD_TESTS "Build the C++ tests" OFF)
option(TRUEMAP_USE_INSTALLED "Prefer installed libraries to their pinned releases" ON)
option(TRUEMAP_FETCH "Download the libraries that are not installed" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Settings.cmake)

add_subdirectory(src)
if(TRUEMAP_BUILD_CLI)
  add_subdirectory(cli)
endif()
include(cmake/Install.cmake)

if(TRUEMAP_BUILD_PYTHON)
  add_subdirectory(python)
endif()

if(TRUEMAP_BUILD_R)
  add_subdirectory(r/binding)
endif()

if(TRUEMAP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
