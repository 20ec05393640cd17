# The library that other programs link. It is shared and exports only include/seedbed, so that its users need none of
# Seedbed's own dependencies, and its inner names can change freely.
find_package(nlohmann_json REQUIRED)

add_library(seedbed_library SHARED)
add_library(Seedbed::compute ALIAS seedbed_library)
seedbed_sources(seedbed_library ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(seedbed_library PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include
               FILES ${PROJECT_SOURCE_DIR}/include/seedbed/seedbed.h)
target_compile_features(seedbed_library PUBLIC cxx_std_20)
target_link_libraries(seedbed_library PRIVATE seedbed_compute nlohmann_json::nlohmann_json)
target_link_options(seedbed_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Its pool of threads outlives a dlclose, so its code must too.
target_link_options(seedbed_library PRIVATE LINKER:-z,nodelete)
# A minor version may add members to the header's structs, so the soname has it too.
set_target_properties(seedbed_library PROPERTIES
  OUTPUT_NAME seedbed EXPORT_NAME compute VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
