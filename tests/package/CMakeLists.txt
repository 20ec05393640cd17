add_executable(test-library)
seedbed_sources(test-library ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(test-library PROPERTIES AUTOMOC ON)
target_link_libraries(test-library PRIVATE Seedbed::compute Qt6::Test)
seedbed_add_test(package/library $<TARGET_FILE:test-library>)

seedbed_add_test(package/fetched ${CMAKE_CURRENT_SOURCE_DIR}/check fetched ${PROJECT_BINARY_DIR})
# A sanitizer's runtime must be in the program, and the outside project is built without it.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  seedbed_add_test(package/installed ${CMAKE_CURRENT_SOURCE_DIR}/check installed ${PROJECT_BINARY_DIR})
endif()
