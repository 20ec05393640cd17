option(SEEDBED_FUZZ "Build the fuzzer in place of the tests; the fuzz preset has its compiler flags" OFF)
if(SEEDBED_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

add_subdirectory(bench)
if(NOT SEEDBED_WINDOW)
  return()
endif()

set(skip_list ${PROJECT_BINARY_DIR}/skips.txt)
configure_file(support/CTestCustom.cmake.in ${PROJECT_BINARY_DIR}/CTestCustom.cmake @ONLY)

# Adds a test that ctest shows as skipped if any part of it was, and nothing failed.
function(seedbed_add_test name)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/note-skips ${skip_list} ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

add_subdirectory(added_stage)
add_subdirectory(laptop_driver)
add_subdirectory(package)
add_subdirectory(python)
add_subdirectory(window_bench)

add_library(seedbed_test_support STATIC)
seedbed_sources(seedbed_test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_link_libraries(seedbed_test_support PUBLIC seedbed_compute Qt6::Test)
file(RELATIVE_PATH source_from_programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR})
target_compile_definitions(seedbed_test_support PRIVATE SOURCE_FROM_PROGRAMS="${source_from_programs}")
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# Each folder is one program, test-FOLDER after its last name, and each NAME_test.cpp in it is one test, FOLDER/NAME.
# All of ui/ counts as one folder, and so does compute/input/.
# A test named *kernels runs under Oclgrind too, so its sizes must be small.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(test_file IN LISTS test_files)
  string(REGEX MATCH "^(ui|compute/input|.*)/(.*/)?([^/]*)_test.cpp$" _ ${test_file})
  set(path ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_3})
  cmake_path(GET path FILENAME folder)
  set(program test-${folder})
  if(NOT TARGET ${program})
    add_executable(${program})
    seedbed_sources(${program} ${CMAKE_CURRENT_SOURCE_DIR}/${path})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_link_libraries(${program} PRIVATE seedbed_test_support ${RAPIDCHECK_LIBRARY})
  endif()
  set(command $<TARGET_FILE:${program}> ${name})
  if(name STREQUAL "slurm")
    list(PREPEND command ${CMAKE_CURRENT_SOURCE_DIR}/support/with-slurm)
  endif()
  seedbed_add_test(${folder}/${name} ${command})
  if(name MATCHES "kernels$")
    seedbed_add_test(oclgrind/${folder}/${name} ${CMAKE_CURRENT_SOURCE_DIR}/support/under-oclgrind ${command})
  endif()
endforeach()

seedbed_add_test(faults/table ${CMAKE_CURRENT_SOURCE_DIR}/faults/plant.py --check)

# One unit each, since Qt takes longer to parse than a folder's few tests.
set_target_properties(test-input test-ui PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(test-ui PRIVATE seedbed_ui)
add_dependencies(test-app seedbed seedbed-with-stage laptop_driver)
add_dependencies(test-installed seedbed)
