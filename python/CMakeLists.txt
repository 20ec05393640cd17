# The package stands whole in python/seedbed of the build folder, where the tests import it. pip installs it instead.
if(NOT SKBUILD)
  set(Python_EXECUTABLE ${SEEDBED_PYTHON})
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(seedbed_python NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN seedbed)
seedbed_sources(seedbed_python ${CMAKE_CURRENT_SOURCE_DIR}/binding)
target_include_directories(seedbed_python PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(seedbed_python PRIVATE Seedbed::compute)
set_target_properties(seedbed_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY seedbed)
# nanobind's own sources are not the project's to check.
set_target_properties(nanobind-static PROPERTIES
  UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF COMPILE_WARNING_AS_ERROR OFF)

# A machine without a driver seldom has OpenCL's loader, and the library would not open without it. So the wheel has one.
file(REAL_PATH ${OpenCL_LIBRARY} loader)

set(notices "")
file(GLOB nanobind_licence ${NB_DIR}/LICENSE ${NB_DIR}-${nanobind_VERSION}.dist-info/licenses/LICENSE)
seedbed_add_notice(NANOBIND "nanobind" FILE ${nanobind_licence})
seedbed_add_notice(ROBIN_MAP "robin-map, which is part of nanobind" HEADER ${NB_DIR}/ext/robin_map/include/tsl/robin_map.h)
seedbed_add_notice(OPENCL_LOADER "The OpenCL loader, libOpenCL.so.1" PACKAGE_OF ${loader})
seedbed_write_notices(${CMAKE_CURRENT_BINARY_DIR}/copyright)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION seedbed/share/doc/seedbed COMPONENT python EXCLUDE_FROM_ALL)

if(NOT SKBUILD)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} seedbed/*.py)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/seedbed)
  foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
  endforeach()
  return()
endif()

# A wheel holds no links, so the library has its plain name.
set_property(TARGET seedbed_library PROPERTY VERSION)
set_property(TARGET seedbed_library PROPERTY SOVERSION)
set_target_properties(seedbed_python seedbed_library PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS seedbed_python seedbed_library LIBRARY DESTINATION seedbed COMPONENT python
        FILE_SET HEADERS DESTINATION seedbed/include COMPONENT library)
install(PROGRAMS ${loader} RENAME libOpenCL.so.1 DESTINATION seedbed COMPONENT python)
seedbed_install_readers(seedbed/share/seedbed python)
