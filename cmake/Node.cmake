# Node builds the viewer. Where it is not installed, its makers' release is used for this build alone.

macro(truemap_pin_node host file sha256)
  if("${CMAKE_HOST_SYSTEM_NAME}-${CMAKE_HOST_SYSTEM_PROCESSOR}" STREQUAL "${host}")
    truemap_pin(Node URL https://nodejs.org/dist/v22.14.0/node-v22.14.0-${file} SHA256 ${sha256})
  endif()
endmacro()
truemap_pin_node(Linux-x86_64 linux-x64.tar.xz
                 69b09dba5c8dcb05c4e4273a4340db1005abeafe3927efda2bc5b249e80437ec)
truemap_pin_node(Linux-aarch64 linux-arm64.tar.xz
                 08bfbf538bad0e8cbb0269f0173cca28d705874a67a22f60b57d99dc99e30050)
truemap_pin_node(Darwin-x86_64 darwin-x64.tar.gz
                 6698587713ab565a94a360e091df9f6d91c8fadda6d00f0cf6526e9b40bed250)
truemap_pin_node(Darwin-arm64 darwin-arm64.tar.gz
                 e9404633bc02a5162c5c573b1e2490f5fb44648345d64a958b17e325729a5e42)
truemap_pin_node(Windows-AMD64 win-x64.zip
                 55b639295920b219bb2acbcfa00f90393a2789095b7323f79475c9f34795f217)

# Sets `node` and `npm` to their commands.
function(truemap_require_node)
  find_program(TRUEMAP_NPM NAMES npm.cmd npm)
  if(TRUEMAP_NPM)
    cmake_path(GET TRUEMAP_NPM PARENT_PATH beside)
    find_program(TRUEMAP_NODE node HINTS ${beside} REQUIRED)
    set(node ${TRUEMAP_NODE} PARENT_SCOPE)
    set(npm ${TRUEMAP_NPM} PARENT_SCOPE)
    return()
  endif()

  set(release "")
  set(reason "")
  if(TRUEMAP_FETCH AND pin_Node_URL)
    truemap_unpack(Node)
    set(reason ", and ${failure}")
  endif()
  if(NOT release)
    message(FATAL_ERROR "The HTML report needs Node 18 or later and npm (apt install nodejs npm)${reason}. "
                        "To build without it, pass -DTRUEMAP_BUILD_REPORT=OFF.")
  elseif(CMAKE_HOST_WIN32)
    set(node ${release}/node.exe)
    set(modules ${release}/node_modules)
  else()
    set(node ${release}/bin/node)
    set(modules ${release}/lib/node_modules)
  endif()
  set(node ${node} PARENT_SCOPE)
  set(npm ${node} ${modules}/npm/bin/npm-cli.js PARENT_SCOPE)
endfunction()
