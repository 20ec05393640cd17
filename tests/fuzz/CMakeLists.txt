# The fuzz preset instruments the library. In any other build, test-fuzz drives the same targets.
add_executable(seedbed-fuzz entry.cpp targets.cpp)
target_link_libraries(seedbed-fuzz PRIVATE seedbed_compute)
target_link_options(seedbed-fuzz PRIVATE -fsanitize=fuzzer)
