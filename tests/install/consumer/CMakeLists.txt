cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

find_package(truemap 0.1 REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE truemap::truemap)

if(TARGET truemap::report)
  add_executable(page page.cpp)
  target_link_libraries(page PRIVATE truemap::report)
endif()
