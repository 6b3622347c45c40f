# A folder uses only those before it.
set(folders os base options kernels space spectral data manifold patches latent stress multiscale
            diagnose mend methods io model findings results)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
# Not report/page and publish, which need Node.
file(GLOB figure_sources CONFIGURE_DEPENDS report/*.cpp)

add_library(truemap STATIC ${sources} ${figure_sources})
add_library(truemap::truemap ALIAS truemap)
truemap_settings(truemap)
target_include_directories(truemap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(
  truemap PRIVATE Threads::Threads hwy::hwy fmt::fmt ZLIB::ZLIB $<BUILD_INTERFACE:Eigen3::Eigen>
                  $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:Boost::headers>
                  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(NOT WIN32)
  target_link_libraries(truemap PRIVATE Iconv::Iconv)
endif()
# Else Eigen cuts its sums by the processor's cache sizes. Under a name of its own, it shares no code
# with the Eigen of a program that links this library.
target_compile_definitions(truemap PRIVATE EIGEN_NO_CPUID Eigen=truemap_eigen)
if(NOT MSVC)
  # These hold JSON, which takes far longer to optimize than to compile, and write little.
  set_source_files_properties(results/json.cpp results/layout.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# A sanitizer checks each use of a vector that does not stay in a register, which makes the kernels
# several times slower.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
                                                    "-O2;-fno-sanitize-address-use-after-scope")
endif()

if(TRUEMAP_BUILD_REPORT)
  add_subdirectory(report/page)
endif()
