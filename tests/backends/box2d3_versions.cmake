# Shows the script FIND a mock package of each Box2D version, and checks what it says.
cmake_minimum_required(VERSION 3.22)
include(CMakePackageConfigHelpers)

function(expect version compatibility pattern)
    set(package ${SCRATCH}/prefix/lib/cmake/box2d)
    file(REMOVE_RECURSE ${SCRATCH})
    file(WRITE ${package}/box2dConfig.cmake "")
    if(compatibility STREQUAL "Careless")
        file(WRITE ${package}/box2dConfigVersion.cmake
            "set(PACKAGE_VERSION ${version})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
    else()
        write_basic_package_version_file(${package}/box2dConfigVersion.cmake
            VERSION ${version} COMPATIBILITY ${compatibility} ARCH_INDEPENDENT)
    endif()
    file(WRITE ${SCRATCH}/CMakeLists.txt [[
        cmake_minimum_required(VERSION 3.22)
        project(mock NONE)
        set(CMAKE_PREFIX_PATH /prefix)
        set(CMAKE_FIND_ROOT_PATH ${PROJECT_SOURCE_DIR})
        set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
        include(${FIND})
        message(STATUS "usable: ${box2d3_usable}")
    ]])
    execute_process(
        COMMAND ${CMAKE_COMMAND} -G ${GENERATOR} -S ${SCRATCH} -B ${SCRATCH}/build -DFIND=${FIND}
        OUTPUT_VARIABLE output ERROR_VARIABLE warnings COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "[ \n]+" " " said "${warnings} ${output}")
    if(NOT said MATCHES "${pattern}")
        message(SEND_ERROR "For Box2D ${version}, expected '${pattern}' in: ${said}")
    endif()
endfunction()

expect(3.1.1 SameMajorVersion "^ -- usable: TRUE")
expect(2.4.1 SameMajorVersion "^ -- Box2D 3.1.1 was not found.*usable: FALSE")
foreach(version 3.0.0 3.1.0 3.2.0 4.0.0)
    foreach(compatibility SameMajorVersion Careless)
        expect(${version} ${compatibility}
            "Box2D ${version} is not supported.*needs 3.1.1.*box2dConfig.cmake.*usable: FALSE")
    endforeach()
endforeach()
