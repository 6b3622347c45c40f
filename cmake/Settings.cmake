# What every target of ours is compiled with.
function(truemap_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj
                                             $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    # A fused multiply-add that the compiler picks by itself would break ties between distances.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX vectors to a stack that it has not aligned for them (GCC bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(CMAKE_UNITY_BUILD)
    truemap_join_by_folder(${target})
  endif()
endfunction()

# With CMAKE_UNITY_BUILD, each folder is compiled as one file.
function(truemap_join_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # A Highway kernel includes itself, once for each instruction set.
  list(FILTER sources EXCLUDE REGEX "/kernels/[^/]*$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()
