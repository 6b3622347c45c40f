# Puts the licences of the libraries that a wheel holds in truemap/licenses, from their packages.

# Optional, as only Debian and its kin keep them in these places.
function(truemap_license file name)
  file(REAL_PATH ${file} file)
  install(FILES ${file} DESTINATION truemap/licenses RENAME ${name}.txt COMPONENT python OPTIONAL)
endfunction()

# Boost's licence asks for no notice with compiled code.
foreach(package libcli11 libeigen3 libfast-float libfmt libhwy nlohmann-json3)
  truemap_license(/usr/share/doc/${package}-dev/copyright ${package})
endforeach()
# Those files name these two without giving their text.
foreach(name Apache-2.0 MPL-2.0)
  truemap_license(/usr/share/common-licenses/${name} ${name})
endforeach()

file(GLOB nanobind_license ${nanobind_dir}/../../nanobind-*.dist-info/licenses/LICENSE)
if(nanobind_license)
  truemap_license(${nanobind_license} nanobind)
endif()
# nanobind's hash map has its licence at the head of this file alone.
truemap_license(${nanobind_dir}/../ext/robin_map/include/tsl/robin_growth_policy.h robin-map)
