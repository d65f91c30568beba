# Has cpack make a tarball of the install, and a .deb where dpkg is there to work out what it needs.
set(CPACK_GENERATOR TGZ)
find_program(THUD_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(THUD_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The Thud maintainers" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION
    "The libraries and headers of Thud, a C++20 library for 2D games, and the thud command.")
set(CPACK_PACKAGE_FILE_NAME thud-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?/")
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
thud_get_dependencies(development_packages debian_packages)
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
