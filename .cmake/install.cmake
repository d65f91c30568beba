# Installs the libraries, headers and command, with a CMake package and a pkg-config file. Each
# finds the others by relative paths, so an install can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

function(thud_install_targets)
    get_property(libraries GLOBAL PROPERTY thud_libraries)
    install(TARGETS ${libraries} EXPORT thud INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY native/include/ adapter/include/ adapter/bindings/include/ backends/include/
        adapter/c/include/ TYPE INCLUDE)
    install(FILES LICENSE TYPE DOC)

    if(APPLE)
        set(origin @loader_path)
    else()
        set(origin $ORIGIN)
    endif()
    if(BUILD_SHARED_LIBS)
        set_property(TARGET ${libraries} APPEND PROPERTY INSTALL_RPATH ${origin})
        # For an engine that is outside the system's folders.
        set_property(TARGET ${libraries} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
    endif()

    if(TARGET thud_command)
        install(TARGETS thud_command)
        set_property(TARGET thud_command PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
        if(BUILD_SHARED_LIBS)
            file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
            set_property(TARGET thud_command APPEND PROPERTY INSTALL_RPATH ${origin}/${to_libraries})
        endif()
    endif()
endfunction()

function(thud_install_cmake_package)
    thud_get_dependencies(searches searches)
    list(JOIN searches "\n" searches)

    get_property(libraries GLOBAL PROPERTY thud_libraries)
    set(components "")
    foreach(library IN LISTS libraries)
        get_target_property(name ${library} EXPORT_NAME)
        list(APPEND components ${name})
    endforeach()
    list(FILTER components EXCLUDE REGEX "^(detail_|thud$)")
    list(JOIN components ", " components)

    # Not at the top of the build folder, where find_package could take it for a whole package.
    set(staged ${PROJECT_BINARY_DIR}/install_files)
    configure_file(.cmake/thud-config.cmake.in ${staged}/thud-config.cmake @ONLY)
    write_basic_package_version_file(${staged}/thud-config-version.cmake
        COMPATIBILITY SameMajorVersion)

    set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/thud)
    install(FILES ${staged}/thud-config.cmake ${staged}/thud-config-version.cmake .cmake/find.cmake
        DESTINATION ${destination})
    install(EXPORT thud NAMESPACE thud:: FILE thud-targets.cmake DESTINATION ${destination})
endfunction()

# thud.pc stands for thud::thud, and serves C too.
function(thud_install_pkg_config)
    # Each comes before those that it uses.
    set(link_flags "")
    foreach(name c compare files backends backend_box2d2 backend_box2d3 backend_chipmunk
            native_world backend_native core native_engine native_geometry)
        if(TARGET thud_${name})
            list(APPEND link_flags -l$<TARGET_FILE_BASE_NAME:thud_${name}>)
        endif()
    endforeach()
    thud_get_dependencies(files library_files)
    list(TRANSFORM files REPLACE " " "\\\\ ")
    list(APPEND link_flags ${files} -pthread)
    list(JOIN link_flags " " link_flags)

    thud_get_dependencies(modules modules)
    list(JOIN modules " " modules)

    set(definitions "")
    if(TARGET thud_files)
        get_target_property(definitions thud_files INTERFACE_COMPILE_DEFINITIONS)
        list(TRANSFORM definitions PREPEND -D)
        list(JOIN definitions " " definitions)
    endif()

    set(prefix_from_pc ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH prefix_from_pc BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    # A folder that was given as an absolute path replaces the prefix.
    cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
    cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})

    file(READ .cmake/thud.pc.in template)
    string(CONFIGURE "${template}" text @ONLY)
    set(staged ${PROJECT_BINARY_DIR}/install_files/$<CONFIG>/thud.pc)
    file(GENERATE OUTPUT ${staged} CONTENT "${text}")
    install(FILES ${staged} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(thud_install_bundled_files)
    thud_get_dependencies(entries bundled_files)
    foreach(entry IN LISTS entries)
        string(REGEX MATCH "^(.*)\\|(.*)$" entry "${entry}")
        install(FILES "${CMAKE_MATCH_1}" DESTINATION ${CMAKE_INSTALL_LIBDIR} RENAME ${CMAKE_MATCH_2})
    endforeach()
endfunction()

thud_install_targets()
thud_install_bundled_files()
thud_install_cmake_package()
thud_install_pkg_config()
