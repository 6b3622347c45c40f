include(GoogleTest)

function(truemap_test_settings target)
  truemap_settings(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE TRUEMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # A third less time to compile. The work that a test does is mostly the library's.
  target_compile_options(${target}
                         PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
  # Else __FILE__ names the clone, and ccache cannot share the objects with another.
  target_compile_options(
    ${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>)
endfunction()

function(truemap_add_tests program)
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    return()
  endif()
  # A sanitized process is slow to get its memory, so a few of them share the tests.
  foreach(shard RANGE 7)
    add_test(NAME ${program}.${shard} COMMAND ${program} --gtest_brief=1)
    set_tests_properties(${program}.${shard}
                         PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()

# Sample data and reference answers, for the tests of any folder.
set(support core/reference.cpp core/samples.cpp)
add_library(test_support STATIC ${support})
truemap_test_settings(test_support)
target_link_libraries(test_support PUBLIC truemap hwy::hwy fmt::fmt GTest::gmock)

# Each folder that holds a *_test.cpp becomes one program, from all of its sources.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
if(NOT TARGET truemap::report)
  list(REMOVE_ITEM folders release viewer)
endif()
foreach(folder IN LISTS folders)
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${support})
  add_executable(${folder}_tests ${sources})
  truemap_test_settings(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main
                                                $<TARGET_NAME_IF_EXISTS:truemap::report>)
  truemap_add_tests(${folder}_tests)
endforeach()

add_library(only_processor MODULE EXCLUDE_FROM_ALL only_processor.cpp)
truemap_settings(only_processor)
target_link_libraries(only_processor PRIVATE hwy::hwy)

if(TARGET truemap::report)
  # These two write the pages that the browser tests and bench/report.mjs open.
  add_executable(viewer_pages viewer/pages/main.cpp)
  add_executable(report_pages EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/report_pages.cpp)
  foreach(program viewer_pages report_pages)
    truemap_settings(${program})
    target_link_libraries(${program} PRIVATE truemap::report fmt::fmt)
  endforeach()
endif()

add_executable(kernel_peak EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/kernel_peak.cpp)
truemap_settings(kernel_peak)
target_include_directories(kernel_peak PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(kernel_peak PRIVATE truemap hwy::hwy fmt::fmt)

add_executable(cholesky_race EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/cholesky.cpp)
truemap_settings(cholesky_race)
target_link_libraries(cholesky_race PRIVATE truemap Eigen3::Eigen fmt::fmt)
