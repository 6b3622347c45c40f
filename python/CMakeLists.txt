find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_dir
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(TO_CMAKE_PATH "${nanobind_dir}" nanobind_dir)
# Not cached: pip builds in an environment that is gone by the next build.
include(${nanobind_dir}/nanobind-config.cmake)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(truemap_python NB_SUPPRESS_WARNINGS ${sources})
truemap_settings(truemap_python)
target_compile_definitions(truemap_python PRIVATE TRUEMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(truemap_python PRIVATE truemap_cli truemap::report fmt::fmt)
set_target_properties(truemap_python PROPERTIES OUTPUT_NAME _core)
if(MINGW)
  # Python does not look for a module's DLLs on the PATH, where the compiler's are.
  target_link_options(truemap_python PRIVATE -static $<$<CONFIG:Release>:-s>)
endif()

if(SKBUILD)
  install(TARGETS truemap_python LIBRARY DESTINATION truemap COMPONENT python)
  option(TRUEMAP_WHEEL_LICENSES "Make no wheel without the licences of what is in it" ON)
  if(TRUEMAP_WHEEL_LICENSES)
    include(${CMAKE_CURRENT_SOURCE_DIR}/licenses.cmake)
  endif()
else()
  # Beside the sources, so that python/ can be imported as it stands.
  set_target_properties(truemap_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY
                                                  ${CMAKE_CURRENT_SOURCE_DIR}/truemap)
endif()
