# Finds what the native backend needs: Highway and threads.

if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    thud_find_package(hwy 1.0 CONFIG)
    if(NOT hwy_FOUND)
        message(FATAL_ERROR
            "Thud needs Highway 1.0 or later, and CMake did not find it. Install it, then configure "
            "again:\n"
            "  Debian, Ubuntu:   sudo apt install libhwy-dev\n"
            "  Fedora:           sudo dnf install highway-devel\n"
            "  Homebrew, vcpkg:  the package highway\n"
            "If it is installed, add its folder to CMAKE_PREFIX_PATH. You can also add "
            "https://github.com/google/highway to your project before Thud. "
            "Every other library that Thud uses is optional.")
    endif()
endif()

function(thud_link_threads target)
    # A browser has threads only for a page that is built and served for them.
    if(NOT EMSCRIPTEN)
        find_package(Threads REQUIRED)
        thud_link_package(${target} Threads::Threads FIND Threads)
    endif()
endfunction()

function(thud_link_highway target)
    if(TARGET hwy)
        # It is built by the game, so its headers are not yet exempt from our warnings.
        target_include_directories(${target} SYSTEM PRIVATE
            $<TARGET_PROPERTY:hwy,INTERFACE_INCLUDE_DIRECTORIES>)
        set(highway hwy)
    else()
        set(highway hwy::hwy)
    endif()
    # Each instruction set has its own copy of the vector code.
    target_compile_definitions(${target} PRIVATE $<$<CONFIG:MinSizeRel>:THUD_FEW_VECTOR_WIDTHS>)
    thud_link_package(${target} ${highway} FIND hwy 1.0 CONFIG MODULE libhwy DEBIAN libhwy-dev)
endfunction()
