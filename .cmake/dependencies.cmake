# Links other people's libraries, and notes how to find each again. A game that links an installed
# static Thud has to link them too, so the CMake package, thud.pc and the .deb all list them.

# thud_link_package(TARGET IMPORTED_TARGET FIND ARGUMENT... [MODULE NAME] [DEBIAN NAME])
# FIND gives the arguments of find_package, and MODULE the name that pkg-config knows.
function(thud_link_package target imported)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODULE;DEBIAN" FIND)
    target_link_libraries(${target} PRIVATE ${imported})
    list(JOIN arg_FIND " " arguments)
    set_property(GLOBAL APPEND PROPERTY thud_searches
        "_thud_find_package(\"${arg_DEBIAN}\" ${arguments})")
    set_property(GLOBAL APPEND PROPERTY thud_modules ${arg_MODULE})
    set_property(GLOBAL APPEND PROPERTY thud_debian_packages ${arg_DEBIAN})
endfunction()

# thud_link_file(TARGET NAME PATH [BUNDLE] [DEBIAN NAME])
# For a library with no CMake target that we can use. A game may say where it has moved to with
# THUD_NAME_LIBRARY. BUNDLE is for one that no system has: if it is static, a copy is installed.
function(thud_link_file target name path)
    cmake_parse_arguments(PARSE_ARGV 3 arg BUNDLE DEBIAN "")
    target_link_libraries(${target} PRIVATE
        $<BUILD_INTERFACE:${path}> $<INSTALL_INTERFACE:thud::detail_${name}>)
    set(link_flag ${path})
    if(arg_BUNDLE AND path MATCHES "\\.a$")
        string(TOLOWER thud_bundled_${name} copy)
        set_property(GLOBAL APPEND PROPERTY thud_bundled_files "${path}|lib${copy}.a")
        set(link_flag -l${copy})
        set(path "\${CMAKE_CURRENT_LIST_DIR}/../../lib${copy}.a")
    endif()
    set_property(GLOBAL APPEND PROPERTY thud_searches
        "_thud_find_file(\"${arg_DEBIAN}\" ${name} \"${path}\")")
    set_property(GLOBAL APPEND PROPERTY thud_library_files ${link_flag})
    set_property(GLOBAL APPEND PROPERTY thud_debian_packages ${arg_DEBIAN})
endfunction()

# Gives one of the lists above, or nothing if Thud's libraries are shared and link their own.
function(thud_get_dependencies variable list)
    set(entries "")
    if(NOT BUILD_SHARED_LIBS)
        get_property(entries GLOBAL PROPERTY thud_${list})
        list(REMOVE_DUPLICATES entries)
    endif()
    set(${variable} "${entries}" PARENT_SCOPE)
endfunction()
