# Adds thud::NAME, which brings <thud/NAME.hpp>, the rest of Thud and the toolkit.
function(thud_add_binding name toolkit)
    if(ARGN)
        thud_add_library(${name} ${ARGN})
        if(NOT THUD_INSTALL)
            set_target_properties(thud_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
        set(scope PUBLIC)
    else()
        add_library(thud_${name} INTERFACE)
        thud_export_library(thud_${name} ${name})
        set(scope INTERFACE)
    endif()
    target_include_directories(thud_${name} ${scope}
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(thud_${name} ${scope} thud::thud ${toolkit})
endfunction()

# thud_offer_binding(NAME WHAT INSTALLED_TOOLKIT [SOURCE...])
# An installed binding links whichever toolkit the game's own build finds. The $<1:> keeps the export
# from replacing an alias, such as SDL3::SDL3, with what it stands for here.
macro(thud_offer_binding name what installed_toolkit)
    thud_find_toolkit(${name})
    if(thud_toolkit)
        thud_add_binding(${name}
            "$<BUILD_INTERFACE:${thud_toolkit}>;$<INSTALL_INTERFACE:$<1:${installed_toolkit}>>" ${ARGN})
    else()
        message(STATUS "Thud: ${what} was not found, so thud::${name} is left out")
    endif()
endmacro()

if(NOT TARGET SDL2::SDL2)
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
        pkg_check_modules(THUD_SDL2 QUIET IMPORTED_TARGET sdl2>=2.0.10)
    endif()
endif()
if(TARGET PkgConfig::THUD_SDL2)
    thud_add_binding(sdl2 "$<BUILD_INTERFACE:PkgConfig::THUD_SDL2>;$<INSTALL_INTERFACE:SDL2::SDL2>")
else()
    thud_offer_binding(sdl2 "SDL2 (libsdl2-dev)" SDL2::SDL2)
endif()
thud_offer_binding(sdl3 "SDL3 (libsdl3-dev)" SDL3::SDL3)
thud_offer_binding(entt EnTT EnTT::EnTT)
thud_offer_binding(raylib "raylib (libraylib-dev)" raylib)

thud_offer_binding(sfml "SFML 2.5 or 3 (libsfml-dev)"
    "$<IF:$<TARGET_EXISTS:SFML::Graphics>,SFML::Graphics,sfml-graphics>")

function(thud_warn_of_two_sfmls)
    if(TARGET SFML::Graphics)
        message(WARNING "Thud was added before SFML 3 was found, so thud::sfml links SFML 2. "
            "To use it with SFML 3, find that first.")
    endif()
endfunction()
if(thud_toolkit STREQUAL "sfml-graphics")
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL thud_warn_of_two_sfmls)
endif()

thud_offer_binding(qt "Qt 6 (qt6-base-dev)" Qt6::Widgets qt_sprites.cpp qt_stage.cpp)
if(TARGET thud_qt)
    set_target_properties(thud_qt PROPERTIES AUTOMOC OFF)
endif()
