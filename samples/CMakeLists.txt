add_subdirectory(toolkits)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(THUD_SDL QUIET IMPORTED_TARGET sdl2>=2.0.10 SDL2_image)
endif()
if(NOT THUD_SDL_FOUND)
    message(STATUS "Thud: SDL2 and SDL2_image (libsdl2-dev, libsdl2-image-dev) were not found "
                   "by pkg-config, so the samples are left out")
    return()
endif()
if(NOT TARGET thud::files)
    message(STATUS "Thud: the samples read thud.toml through thud::files, so they are left out")
    return()
endif()
if(NOT TARGET thud::sdl2)
    message(STATUS "Thud: the SDL2 samples need THUD_BUILD_BINDINGS, so they are left out")
    return()
endif()

add_library(thud_sample_common STATIC common/launch.cpp common/window.cpp)
thud_configure_target(thud_sample_common)
target_include_directories(thud_sample_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thud_sample_common PUBLIC PkgConfig::THUD_SDL)

# Builds samples/NAME/main.cpp as bin/NAME. It reads its art and config from that folder.
function(thud_add_sample name)
    thud_add_executable(sample_${name} ${name}/main.cpp)
    set_target_properties(sample_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(sample_${name} PRIVATE thud::thud thud_sample_common)
    target_compile_definitions(sample_${name} PRIVATE
        SAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/${name}")
endfunction()

thud_add_sample(maze)
thud_add_sample(platformer)
thud_add_sample(stacking)
thud_add_sample(shooter)
target_link_libraries(sample_stacking PRIVATE thud::sdl2)
