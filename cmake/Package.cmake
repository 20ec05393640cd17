# The .deb, which `./dev package` builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME seedbed)
set(CPACK_PACKAGE_DESCRIPTION "Seedbed bins detector hits, finds track seeds and aggregates the results, on a GPU
through OpenCL or in plain C++. This package has the window, the command line, and
the compute library with its CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg wants a maintainer. Whoever passes the package on can name one.
set(CPACK_PACKAGE_CONTACT "none (a local build)" CACHE STRING "The .deb's maintainer, as Name <address>")

# dpkg-shlibdeps finds what is linked. These are loaded later: Qt's platforms and SVG icons, and a font.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-dejavu-core")
# Without an OpenCL driver everything runs on the reference.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, slurm-client")
include(CPack)
