file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

add_library(truemap_cli STATIC ${sources})
truemap_settings(truemap_cli)
target_include_directories(truemap_cli PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(truemap_cli PUBLIC truemap PRIVATE CLI11::CLI11 fmt::fmt)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS
                                                     TRUEMAP_VERSION="${PROJECT_VERSION}")
if(TARGET truemap::report)
  target_link_libraries(truemap_cli PRIVATE truemap::report)
  set_source_files_properties(page.cpp PROPERTIES COMPILE_DEFINITIONS TRUEMAP_HAS_REPORT)
endif()
if(NOT MSVC)
  # These run once and hold CLI11, which takes far longer to optimize than to compile.
  set_source_files_properties(arguments.cpp input_options.cpp option.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(truemap_command main.cpp)
truemap_settings(truemap_command)
target_link_libraries(truemap_command PRIVATE truemap_cli)
set_target_properties(truemap_command PROPERTIES OUTPUT_NAME truemap RUNTIME_OUTPUT_DIRECTORY
                                                                     ${PROJECT_BINARY_DIR})
