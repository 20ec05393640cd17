# The optional readers are a project of their own, since they need the compiler that Arrow and ROOT were built with.
cmake_minimum_required(VERSION 3.25)
project(SeedbedReaders LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# An RPATH, unlike a RUNPATH, outranks LD_LIBRARY_PATH, where a physicist is likely to have another ROOT.
add_link_options(LINKER:--disable-new-dtags,--as-needed)

add_library(column_writer STATIC column_writer.cpp)
target_include_directories(column_writer PUBLIC ..)

function(add_reader format)
  add_executable(seedbed-read-${format} ${format}_reader.cpp)
  target_link_libraries(seedbed-read-${format} PRIVATE column_writer ${ARGN})
  install(TARGETS seedbed-read-${format} DESTINATION libexec/seedbed)
endfunction()

find_package(Parquet QUIET)
if(Parquet_FOUND)
  add_reader(parquet Parquet::parquet_shared)
endif()
find_package(ROOT 6.36 QUIET COMPONENTS TreePlayer ROOTNTuple)
if(ROOT_FOUND)
  add_reader(root ROOT::TreePlayer ROOT::ROOTNTuple)
  target_sources(seedbed-read-root PRIVATE
    tree_sender.cpp leaf_sender.cpp tree_entries.cpp ntuple_entries.cpp ntuple.cpp early_ntuple.cpp
    podio_layout.cpp podio_metadata.cpp podio_event.cpp podio_sender.cpp)
  target_compile_definitions(seedbed-read-root PRIVATE ROOT_PROGRAMS="${ROOT_BINDIR}")
endif()
if(NOT Parquet_FOUND AND NOT ROOT_FOUND)
  message(FATAL_ERROR "Neither Arrow's Parquet library nor ROOT 6.36 or later was found. "
                      "Run ./dev extras, or set CMAKE_PREFIX_PATH.")
endif()
