find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The program apart from its name, so that another can add stages to it.
add_library(seedbed_app OBJECT)
seedbed_sources(seedbed_app ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seedbed_app PUBLIC seedbed_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(seedbed)
target_link_libraries(seedbed PRIVATE seedbed_app)

add_custom_command(TARGET seedbed POST_BUILD VERBATIM BYPRODUCTS seedbed.1 seedbed.bash
  COMMAND seedbed generate man > seedbed.1
  COMMAND seedbed generate bash > seedbed.bash)
