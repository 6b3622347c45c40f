# Debian's Boost, in a folder of its own: /usr/include also has this machine's C library.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/boost-headers)
file(CREATE_LINK /usr/include/boost ${PROJECT_BINARY_DIR}/boost-headers/boost SYMBOLIC)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${PROJECT_BINARY_DIR}/boost-headers)
