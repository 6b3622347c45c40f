include(${CMAKE_CURRENT_LIST_DIR}/Archives.cmake)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH truemap_root)
set(TRUEMAP_SOURCES ${truemap_root}/build/sources CACHE PATH "Holds archives that spare a download")

# Makes a library's target from its include folder and the files to compile, if it has any.
function(truemap_add_library name headers)
  if(NOT ARGN)
    add_library(${pin_${name}_TARGET} INTERFACE IMPORTED)
    target_include_directories(${pin_${name}_TARGET} INTERFACE ${headers})
    return()
  endif()
  # Under a name of ours, it is installed beside truemap and clashes with no other copy.
  set(target truemap_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(${pin_${name}_TARGET} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD OFF CXX_STANDARD 20
                                             C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_compile_definitions(${target} PUBLIC ${pin_${name}_DEFINITIONS})
endfunction()

# Gives the target of a library in Pins.cmake: a source bundle's copy, or the installed package, or
# the pinned release, whose folder is then `release_NAME`. Or else it says what to install.
function(truemap_require name)
  set(sources ${pin_${name}_SOURCES})
  set(vendor ${truemap_root}/vendor)
  if(pin_${name}_FOLDER AND EXISTS ${vendor}/${pin_${name}_FOLDER})
    list(TRANSFORM sources REPLACE "^.*/" ${vendor}/${pin_${name}_FOLDER}/)
    truemap_add_library(${name} ${vendor} ${sources})
    return()
  endif()

  if(TRUEMAP_USE_INSTALLED)
    # zlib installs no package file, so CMake's own module finds it.
    set(mode CONFIG)
    if(name STREQUAL "ZLIB")
      set(mode MODULE)
    endif()
    find_package(${name} ${pin_${name}_VERSION} QUIET ${mode})
  endif()
  if(${name}_FOUND OR TARGET ${pin_${name}_TARGET})
    return()
  elseif(NOT TRUEMAP_FETCH OR EXISTS ${vendor})
    truemap_missing(${name} "")
  endif()

  truemap_unpack(${name})
  if(NOT release)
    truemap_missing(${name} ", and ${failure}")
  endif()
  set(release_${name} ${release} PARENT_SCOPE)
  if(pin_${name}_HEADERS)
    list(TRANSFORM sources PREPEND ${release}/)
    truemap_add_library(${name} ${release}/${pin_${name}_HEADERS} ${sources})
  else()
    # Other projects' files were not written to be joined.
    set(CMAKE_UNITY_BUILD OFF)
    add_subdirectory(${release} ${release}/build EXCLUDE_FROM_ALL)
  endif()
endfunction()
