cmake_minimum_required(VERSION 3.25)
project(Grid LANGUAGES CXX)

find_package(Seedbed REQUIRED)
add_executable(grid main.cpp)
target_link_libraries(grid PRIVATE Seedbed::compute)
