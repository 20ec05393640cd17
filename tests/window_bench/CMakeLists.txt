add_executable(seedbed-window-bench)
seedbed_sources(seedbed-window-bench ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seedbed-window-bench PRIVATE seedbed_ui)
