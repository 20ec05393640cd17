find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(seedbed)
seedbed_sources(seedbed ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seedbed PRIVATE seedbed_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
