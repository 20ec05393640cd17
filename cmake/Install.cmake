# What `cmake --install` and the .deb hold, in two components: `library` and `program`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/Notices.cmake)

# The sources of the optional readers, with the script that builds them. The message for a Parquet or ROOT file names it.
function(seedbed_install_readers folder component)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/readers DESTINATION ${folder} USE_SOURCE_PERMISSIONS COMPONENT ${component})
  foreach(header compute/input/tables/column_stream.h compute/input/edm4hep/edm4hep_stream.h)
    cmake_path(GET header PARENT_PATH parent)
    install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION ${folder}/${parent} COMPONENT ${component})
  endforeach()
endfunction()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Seedbed)
install(TARGETS seedbed_library EXPORT Seedbed LIBRARY COMPONENT library FILE_SET HEADERS COMPONENT library)
# The library asks nothing of its users, so its exported target is the whole package file.
install(EXPORT Seedbed NAMESPACE Seedbed:: FILE SeedbedConfig.cmake DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(SeedbedConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SeedbedConfigVersion.cmake DESTINATION ${package_folder} COMPONENT library)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/seedbed)
install(DIRECTORY examples DESTINATION ${doc_folder} COMPONENT library PATTERN __pycache__ EXCLUDE)
seedbed_install_readers(share/seedbed library)

# The components share one file of notices, since either may be installed alone, or over the other.
block()
  set(notices "")
  if(SEEDBED_WINDOW)
    seedbed_add_notice(CLI11 "CLI11" PACKAGE_OF CLI/CLI.hpp)
    find_file(qt_header qobject.h PATHS ${Qt6Core_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
    seedbed_add_notice(QT "Qt, which only the program links" HEADER ${qt_header})
    seedbed_add_notice(QCUSTOMPLOT "QCustomPlot, which only the program links" PACKAGE_OF qcustomplot.h)
    string(APPEND notices "\nQCustomPlot is under the GPL, version 3. "
                          "So whoever passes on the seedbed program must do so on that licence's terms.\n")
  endif()
  seedbed_write_notices(${PROJECT_BINARY_DIR}/copyright)
endblock()
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${doc_folder} COMPONENT library)

if(NOT SEEDBED_WINDOW)
  return()
endif()

set(data ${CMAKE_INSTALL_DATAROOTDIR})
install(TARGETS seedbed COMPONENT program)
install(FILES ${PROJECT_BINARY_DIR}/app/seedbed.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES ${PROJECT_BINARY_DIR}/app/seedbed.bash RENAME seedbed DESTINATION ${data}/bash-completion/completions
        COMPONENT program)
install(FILES resources/seedbed.desktop DESTINATION ${data}/applications COMPONENT program)
install(FILES resources/icons/seedbed.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT program)
install(FILES README.md ${PROJECT_BINARY_DIR}/copyright DESTINATION ${doc_folder} COMPONENT program)
install(DIRECTORY docs DESTINATION ${doc_folder} COMPONENT program)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
