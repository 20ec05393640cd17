# Each NAME_test.py is the test python/NAME. A sanitizer's runtime must be in the program, which Python lacks.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  return()
endif()
if(NOT SEEDBED_PYTHON)
  seedbed_add_test(python/package echo "SKIP: the package is not built; ./dev test builds it")
  return()
endif()

file(GLOB test_files CONFIGURE_DEPENDS *_test.py)
foreach(test_file IN LISTS test_files)
  string(REGEX REPLACE ".*/(.*)_test.py" "python/\\1" name ${test_file})
  seedbed_add_test(${name} env PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONPYCACHEPREFIX=${PROJECT_BINARY_DIR}/pycache
                   ${SEEDBED_PYTHON} -m pytest --quiet -p no:cacheprovider ${test_file})
endforeach()
