# The notices of the libraries whose code is in Seedbed's binaries. The texts are read from the libraries' own files.

# The copyright file of the Debian package that holds `file`, or nothing.
function(seedbed_copyright_of file result)
  file(REAL_PATH ${file} file)
  execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner ERROR_QUIET)
  set(${result} "" PARENT_SCOPE)
  if(owner MATCHES "^([a-z0-9.+-]+)[:,]")
    set(${result} /usr/share/doc/${CMAKE_MATCH_1}/copyright PARENT_SCOPE)
  endif()
endfunction()

# Appends a library's notice to the variable `notices`. The cache's SEEDBED_NOTICE_<id> names its file, by default
#   FILE <path>                     that file,
#   PACKAGE_OF <header or path>     the copyright file of the package that holds it, or
#   HEADER <header or path>         that header, of which only the opening comment is taken.
function(seedbed_add_notice id title)
  cmake_parse_arguments(PARSE_ARGV 2 from "" "FILE;PACKAGE_OF;HEADER" "")
  set(source SEEDBED_NOTICE_${id})
  if(NOT ${source})
    set(path ${from_FILE} ${from_PACKAGE_OF} ${from_HEADER})
    if(path AND NOT IS_ABSOLUTE ${path})
      find_file(header ${path} NO_CACHE)
      set(path ${header})
    endif()
    if(path AND from_PACKAGE_OF)
      seedbed_copyright_of(${path} path)
    endif()
    set(${source} "${path}" CACHE FILEPATH "The notice of ${title}" FORCE)
  endif()

  set(text "")
  if(EXISTS "${${source}}")
    file(READ ${${source}} text)
    if(${source} MATCHES "\\.h(pp)?$")
      string(REGEX MATCH "^( *(//|/?\\*)[^\n]*\n)+" text "${text}")
    endif()
  endif()
  if(text STREQUAL "")
    set(text "Its notice was not found. Before passing this build on, name the file with -D${source}=FILE.\n")
    message(WARNING "${title}: ${text}")
  endif()
  string(REPEAT = 79 rule)
  set(notices "${notices}\n${rule}\n${title}\n${rule}\n\n${text}" PARENT_SCOPE)
endfunction()

# Writes the notices of the compute library, followed by those in the variable `notices`.
function(seedbed_write_notices output)
  set(others "${notices}")
  set(notices "Seedbed's binaries hold code of the libraries below, whose notices follow. None of them is a licence for
Seedbed's own code. Libraries that are only linked, such as libarchive, have their notices in their own packages.
")
  # Debian's file for all of Boost has 2 MB, and the licence asks for no notice beside a binary.
  seedbed_add_notice(BOOST "Boost.Math" HEADER boost/math/special_functions/beta.hpp)
  seedbed_add_notice(FAST_FLOAT "fast_float" PACKAGE_OF fast_float/fast_float.h)
  seedbed_add_notice(FMT "{fmt}" PACKAGE_OF fmt/core.h)
  seedbed_add_notice(JSON "JSON for Modern C++" PACKAGE_OF nlohmann/json.hpp)
  seedbed_add_notice(TOML "toml++" PACKAGE_OF toml++/toml.h)
  seedbed_add_notice(OPENCL_C "The OpenCL headers" PACKAGE_OF CL/cl.h)
  seedbed_add_notice(OPENCL_CPP "The OpenCL C++ bindings" PACKAGE_OF CL/opencl.hpp)
  seedbed_add_notice(APACHE "The Apache License, to which notices above refer" FILE /usr/share/common-licenses/Apache-2.0)
  file(WRITE ${output} "${notices}${others}")
endfunction()
