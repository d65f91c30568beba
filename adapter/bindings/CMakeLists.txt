# thud_add_binding(NAME INSTALLED_TOOLKIT [SOURCE...])
# Adds thud::NAME, which brings <thud/NAME.hpp>, the rest of Thud and, once it is linked, the toolkit.
function(thud_add_binding name installed_toolkit)
    if(ARGN)
        thud_add_library(${name} ${ARGN})
        set_target_properties(thud_${name} PROPERTIES AUTOMOC OFF)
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
    # An installed binding links whichever toolkit the game's own build finds. The $<1:> keeps the
    # export from replacing an alias, such as SDL3::SDL3, with what it stands for here.
    target_link_libraries(thud_${name} ${scope}
        thud::thud "$<INSTALL_INTERFACE:$<1:${installed_toolkit}>>")

    add_library(thud_${name}_toolkit INTERFACE)
    target_link_libraries(thud_${name} ${scope} $<BUILD_INTERFACE:thud_${name}_toolkit>)
endfunction()

# Replaces the binding's toolkit with the first of these targets that the calling folder can see.
function(thud_link_toolkit name)
    foreach(toolkit IN LISTS ARGN)
        if(TARGET ${toolkit})
            set_property(TARGET thud_${name}_toolkit PROPERTY INTERFACE_LINK_LIBRARIES)
            target_link_libraries(thud_${name}_toolkit INTERFACE ${toolkit})
            return()
        endif()
    endforeach()
endfunction()

# A package that the game found in a folder of its own has left only its path.
function(thud_link_games_toolkit name package)
    if(DEFINED CACHE{${package}_DIR})
        thud_find_toolkit(${name})
    endif()
    thud_link_toolkit(${name} ${ARGN})
endfunction()

# thud_offer_binding(NAME WHAT PACKAGE INSTALLED_TOOLKIT TOOLKIT...)
# A game may find or build one of the TOOLKIT targets after it adds Thud, and must not link two.
macro(thud_offer_binding name what package installed_toolkit)
    if(thud_toolkit)
        thud_add_binding(${name} "${installed_toolkit}")
        thud_link_toolkit(${name} ${thud_toolkit})
        cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
            CALL thud_link_games_toolkit ${name} ${package} ${ARGN})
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
    set(thud_toolkit PkgConfig::THUD_SDL2)
else()
    thud_find_toolkit(sdl2)
endif()
thud_offer_binding(sdl2 "SDL2 (libsdl2-dev)" SDL2 SDL2::SDL2 SDL2::SDL2)

thud_find_toolkit(sdl3)
thud_offer_binding(sdl3 "SDL3 (libsdl3-dev)" SDL3 SDL3::SDL3 SDL3::SDL3)

thud_find_toolkit(entt)
thud_offer_binding(entt EnTT EnTT EnTT::EnTT EnTT::EnTT)

thud_find_toolkit(raylib)
thud_offer_binding(raylib "raylib (libraylib-dev)" raylib raylib raylib)

thud_find_toolkit(sfml)
thud_offer_binding(sfml "SFML 2.5 or 3 (libsfml-dev)" SFML
    "$<IF:$<TARGET_EXISTS:SFML::Graphics>,SFML::Graphics,sfml-graphics>" SFML::Graphics sfml-graphics)

function(thud_link_qt seen_config)
    cmake_path(GET seen_config PARENT_PATH seen_folder)
    list(APPEND CMAKE_PREFIX_PATH "${seen_folder}")
    thud_find_toolkit(qt)
    if(NOT thud_toolkit)
        message(STATUS "Thud: Qt 6 Widgets could not be loaded, so thud::qt cannot be built")
        set_target_properties(thud_qt PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    thud_link_toolkit(qt ${thud_toolkit})
endfunction()

# Loading Qt makes some of its targets global, after which a game could not load another. So in a
# game it is only sought here, by a version that none has, and is loaded after the game's last line.
if(PROJECT_IS_TOP_LEVEL)
    thud_find_toolkit(qt)
elseif(NOT TARGET Qt6::Widgets)
    thud_find_package(Qt6 0 EXACT CONFIG)
endif()
if(TARGET Qt6::Widgets OR (Qt6_CONSIDERED_CONFIGS AND NOT PROJECT_IS_TOP_LEVEL))
    thud_add_binding(qt Qt6::Widgets qt_sprites.cpp qt_stage.cpp)
    if(TARGET Qt6::Widgets)
        thud_link_toolkit(qt Qt6::Widgets)
    else()
        list(GET Qt6_CONSIDERED_CONFIGS 0 config)
        cmake_language(EVAL CODE
            "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL thud_link_qt [[${config}]])")
    endif()
else()
    message(STATUS "Thud: Qt 6 (qt6-base-dev) was not found, so thud::qt is left out")
endif()
