# The binding as a static library, and the Makevars by which R links it into the package.

find_program(TRUEMAP_RSCRIPT Rscript REQUIRED)
execute_process(
  COMMAND ${TRUEMAP_RSCRIPT} ${CMAKE_CURRENT_SOURCE_DIR}/headers.R
  OUTPUT_VARIABLE headers
  COMMAND_ERROR_IS_FATAL ANY)
# Beside its own headers, cpp11 has an old fmt, which would hide ours.
list(POP_BACK headers cpp11)
file(COPY ${cpp11}/cpp11 DESTINATION include)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(truemap_r STATIC ${sources})
truemap_settings(truemap_r)
target_include_directories(truemap_r SYSTEM PRIVATE ${headers} ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(truemap_r PRIVATE truemap::report fmt::fmt)

foreach(library truemap_r truemap_report truemap hwy::hwy fmt::fmt ZLIB::ZLIB)
  string(APPEND linked " \"$<TARGET_LINKER_FILE:${library}>\"")
endforeach()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/Makevars
     CONTENT "CXX_STD = CXX20\nPKG_LIBS =${linked} ${Iconv_LIBRARIES} -pthread\n")
