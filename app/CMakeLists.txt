find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(seedbed)
seedbed_sources(seedbed ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seedbed PRIVATE seedbed_ui CLI11::CLI11 nlohmann_json::nlohmann_json)

add_custom_command(TARGET seedbed POST_BUILD VERBATIM BYPRODUCTS seedbed.1 seedbed.bash
  COMMAND seedbed generate man > seedbed.1
  COMMAND seedbed generate bash > seedbed.bash)
