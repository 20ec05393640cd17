cmake_minimum_required(VERSION 3.25)
project(Fetching LANGUAGES CXX)

include(FetchContent)
cmake_path(SET checkout NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
FetchContent_Declare(Seedbed SOURCE_DIR ${checkout})
FetchContent_MakeAvailable(Seedbed)

add_executable(grid ${checkout}examples/grid/main.cpp)
target_link_libraries(grid PRIVATE Seedbed::compute)
