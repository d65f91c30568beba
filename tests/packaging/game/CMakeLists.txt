# A user's project. WAY says how it gets Thud, and FROM says from where.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(OWN_BOX2D)
    # As when a game builds a Box2D of its own.
    add_library(box2d INTERFACE)
    add_library(box2d::box2d ALIAS box2d)
endif()

if(OWN_SFML)
    find_package(SFML 3 CONFIG REQUIRED PATHS ${OWN_SFML} NO_DEFAULT_PATH)
endif()

if(WITH_COMMAND)
    set(THUD_BUILD_TOOLS ON)
endif()

include(FetchContent)
include(untouched.cmake)
describe_global_settings(before)

if(WAY STREQUAL "find_package")
    find_package(thud 1.0 REQUIRED ${COMPONENTS})
elseif(WAY STREQUAL "FetchContent")
    FetchContent_Declare(thud GIT_REPOSITORY ${FROM} GIT_TAG main)
    FetchContent_MakeAvailable(thud)
elseif(WAY STREQUAL "add_subdirectory")
    # Where FetchContent builds it, so that one compilation serves both.
    add_subdirectory(${FROM} _deps/thud-build)
endif()

if(NOT WAY STREQUAL "find_package")
    expect_global_settings("${before}")
    if(NOT WITH_COMMAND)
        expect_only_libraries(${PROJECT_SOURCE_DIR})
    endif()
endif()

if(LATE_TOOLKITS)
    # It finds SFML where no other folder can see the targets.
    add_subdirectory(${LATE_TOOLKITS} late)
    find_package(Qt6 CONFIG REQUIRED PATHS ${LATE_TOOLKITS} NO_DEFAULT_PATH)
    add_library(SDL2::SDL2 INTERFACE IMPORTED)
    target_link_libraries(SDL2::SDL2 INTERFACE own_sdl2)
endif()

function(add_program name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

add_program(stacking stacking.cpp thud::thud)
add_program(stacking_from_parts stacking.cpp thud::backends thud::compare)
add_program(geometry geometry.cpp thud::geometry)
add_program(core core.cpp thud::core)
add_program(light light.cpp thud::native)
target_compile_options(light PRIVATE -fno-rtti -O2)
# So that it shows every library that the target brings, whether or not it is used.
target_link_options(light PRIVATE -Wl,--no-as-needed)
add_program(hash hash.cpp thud::backends)
add_program(light_hash hash.cpp thud::native)
add_program(stacking_light_first stacking.cpp thud::native thud::thud)
add_program(stacking_light_last stacking.cpp thud::thud thud::native)
if(WITH_FUSED_MATHS)
    set_source_files_properties(fused.cpp PROPERTIES COMPILE_OPTIONS "-mfma;-ffp-contract=fast")
    add_program(hash_beside_fused "fused.cpp;hash.cpp" thud::backends)
    # As a game would be if its copies had the library's names.
    add_program(hash_with_fused "fused.cpp;hash.cpp" thud::backends)
    target_compile_definitions(hash_with_fused PRIVATE THUD_EXACT_MATH)
endif()
if(COMPONENTS OR WITH_TOOLKITS)
    add_program(toolkits toolkits.cpp thud::sdl2 thud::sfml thud::qt)
endif()
