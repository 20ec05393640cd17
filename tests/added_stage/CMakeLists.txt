add_executable(seedbed-with-stage)
seedbed_sources(seedbed-with-stage ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seedbed-with-stage PRIVATE seedbed_app)
