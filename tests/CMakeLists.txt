include(GoogleTest)

# One program for each folder, from all of its sources.
function(truemap_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  truemap_settings(${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE TRUEMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # A third less time to compile. The work that a test does is mostly the library's.
  target_compile_options(${folder}_tests
                         PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} fmt::fmt GTest::gmock_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

truemap_test_folder(core truemap hwy::hwy)
truemap_test_folder(report truemap)
truemap_test_folder(io truemap)

if(TARGET truemap::report)
  truemap_test_folder(viewer truemap::report)
  truemap_test_folder(release truemap::report)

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
