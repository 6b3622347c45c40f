set(viewer ${PROJECT_SOURCE_DIR}/viewer)

# A source distribution carries the built viewer, so that it installs without Node.
set(template ${viewer}/prebuilt/viewer.html)
if(NOT EXISTS ${template})
  include(${PROJECT_SOURCE_DIR}/cmake/Node.cmake)
  truemap_require_node()

  # The modules go in the build folder, so that the source tree is only read.
  set(stage ${CMAKE_CURRENT_BINARY_DIR}/viewer)
  set(manifests ${viewer}/package.json ${viewer}/package-lock.json)
  file(MAKE_DIRECTORY ${stage})
  add_custom_command(
    OUTPUT ${stage}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
    COMMAND ${npm} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${manifests}
    WORKING_DIRECTORY ${stage}
    COMMENT "Installing the viewer's modules")

  set(template ${stage}/viewer.html)
  set(settings ${viewer}/build.mjs ${viewer}/tsconfig.json)
  file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS ${viewer}/src/*)
  add_custom_command(
    OUTPUT ${template}
    COMMAND ${CMAKE_COMMAND} -E copy ${settings} .
    COMMAND ${CMAKE_COMMAND} -E rm -rf src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${viewer}/src src
    COMMAND ${node} build.mjs viewer.html
    DEPENDS ${stage}/installed ${settings} ${viewer_sources}
    WORKING_DIRECTORY ${stage}
    COMMENT "Bundling the viewer")
endif()

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/viewer_template.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${template} -DOUTPUT=${embedded} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${template} embed.cmake
  VERBATIM)

file(GLOB page_sources CONFIGURE_DEPENDS *.cpp ../../publish/*.cpp)
add_library(truemap_report STATIC ${page_sources} ${embedded})
add_library(truemap::report ALIAS truemap_report)
set_target_properties(truemap_report PROPERTIES EXPORT_NAME report)
truemap_settings(truemap_report)
target_link_libraries(
  truemap_report
  PUBLIC truemap
  PRIVATE fmt::fmt ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
