find_package(Boost CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET libarchive libdeflate libxxhash libzip tomlplusplus zlib)

add_library(seedbed_compute STATIC)
seedbed_sources(seedbed_compute ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(seedbed_compute PRIVATE SEEDBED_VERSION="${PROJECT_VERSION}")
target_link_libraries(seedbed_compute
  PUBLIC seedbed_kernels fmt::fmt Threads::Threads
  PRIVATE seedbed_presets Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json OpenCL::OpenCL
          PkgConfig::Libraries ${CMAKE_DL_LIBS})
