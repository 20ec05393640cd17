find_package(Boost CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET libarchive libdeflate libxxhash libzip tomlplusplus zlib)

add_library(seedbed_compute_code STATIC)
seedbed_sources(seedbed_compute_code ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(seedbed_compute_code PRIVATE SEEDBED_VERSION="${PROJECT_VERSION}")
target_link_libraries(seedbed_compute_code
  PUBLIC seedbed_kernels fmt::fmt Threads::Threads
  PRIVATE seedbed_examples seedbed_presets Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json
          OpenCL::OpenCL PkgConfig::Libraries ${CMAKE_DL_LIBS})

# Stages declare themselves, so a program needs all of them, though it may name none.
add_library(seedbed_compute INTERFACE)
target_link_libraries(seedbed_compute INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,seedbed_compute_code>)
