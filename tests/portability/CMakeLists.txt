# Builds the core, the native backend and the TOML readers for another compiler or platform, with
# the stacking job and the tests of the pinned hash. The libraries that they need come as source.
cmake_minimum_required(VERSION 3.22)
project(portability LANGUAGES C CXX)

cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

if(EMSCRIPTEN)
    add_link_options(-O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
    set(gtest_disable_pthreads ON CACHE BOOL "")
    # The other tests of the hash start threads.
    set(only_one_thread --gtest_filter=*EveryVectorWidth*)
endif()

set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
add_subdirectory(${HIGHWAY} highway EXCLUDE_FROM_ALL)
if(EMSCRIPTEN)
    # After Highway, which is built with no exceptions at all.
    add_compile_options(-fwasm-exceptions)
endif()
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
# Only the tests' own verdict matters, not their speed.
target_compile_options(gtest PRIVATE -O0)
target_compile_options(gmock PRIVATE -O0)

# A copy, because /usr/include also holds the host's C library.
file(COPY /usr/include/toml++ DESTINATION include)
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
target_include_directories(tomlplusplus::tomlplusplus INTERFACE ${PROJECT_BINARY_DIR}/include)

foreach(option WITH_BOX2D2 WITH_BOX2D3 WITH_CHIPMUNK WITH_TILED BUILD_BINDINGS)
    set(THUD_${option} OFF)
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_PNG ON)
set(CMAKE_DISABLE_FIND_PACKAGE_ZLIB ON)
set(THUD_WARNINGS_AS_ERRORS ON)
add_subdirectory(${checkout} thud)

add_executable(stacking ../packaging/game/stacking.cpp)
target_link_libraries(stacking PRIVATE thud::thud)
add_test(NAME stacking COMMAND stacking ${checkout}/samples/scenes/tower.toml)

add_executable(light ../packaging/game/light.cpp)
target_link_libraries(light PRIVATE thud::native)
add_test(NAME light COMMAND light)

add_executable(determinism ../native/determinism_test.cpp)
target_include_directories(determinism PRIVATE ..)
target_link_libraries(determinism PRIVATE thud::backends hwy gmock gtest_main)
add_test(NAME determinism COMMAND determinism ${only_one_thread})

if(EMSCRIPTEN)
    add_executable(pile web_speed/pile.cpp)
    target_link_libraries(pile PRIVATE thud::backends embind)
    target_link_options(pile PRIVATE -sMODULARIZE -sEXIT_RUNTIME=0)
else()
    add_executable(saving files/saving_test.cpp)
    target_link_libraries(saving PRIVATE thud::files gtest_main)
    add_test(NAME saving COMMAND saving)
endif()

enable_testing()
