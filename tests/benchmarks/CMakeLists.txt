find_package(CLI11 CONFIG QUIET)
find_package(fmt CONFIG QUIET)
if(NOT CLI11_FOUND OR NOT fmt_FOUND OR NOT UNIX)
    message(STATUS "Skipping the benchmark: it needs CLI11, fmt and POSIX processes")
    return()
endif()

thud_add_executable(thud_benchmark
    ../conformance/allocation_count.cpp
    catalogue.cpp
    cliff_scenes.cpp
    game_scenes.cpp
    game_trial.cpp
    grid_runner.cpp
    main.cpp
    measure.cpp
    options.cpp
    pair_trial.cpp
    pairs.cpp
    report.cpp
    runners.cpp
    scenes.cpp
    simulation_trial.cpp
    swarm.cpp
    swarm_trial.cpp
    sync_runners.cpp
    thud_game.cpp
    thud_runner.cpp)
target_include_directories(thud_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(thud_benchmark PRIVATE thud::thud CLI11::CLI11 fmt::fmt)

thud_add_executable(thud_benchmark_tiles tile_maps.cpp)
target_link_libraries(thud_benchmark_tiles PRIVATE thud::thud fmt::fmt)
thud_add_executable(thud_benchmark_snapshots snapshots.cpp)
target_link_libraries(thud_benchmark_snapshots PRIVATE thud::thud fmt::fmt)
find_package(PNG 1.6 QUIET)
if(TARGET thud::files AND PNG_FOUND)
    thud_add_executable(thud_benchmark_loading loading.cpp)
    target_include_directories(thud_benchmark_loading PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(thud_benchmark_loading PRIVATE thud::thud fmt::fmt PNG::PNG)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
set_source_files_properties(report.cpp PROPERTIES COMPILE_DEFINITIONS
    "THUD_BUILD=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ${flags}\"")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Nothing in these is timed, and they are slow to optimise.
    set_source_files_properties(catalogue.cpp cliff_scenes.cpp game_scenes.cpp measure.cpp
        options.cpp report.cpp runners.cpp
        PROPERTIES COMPILE_OPTIONS -O0)
    # A game makes single tests among other code, so the loops around them are not vectorised.
    set_source_files_properties(pairs.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize")
endif()

# Adds the runner in the current folder, which calls the engine in the file `library` directly.
# Each is a target of its own, and links by path, because both versions of Box2D use the same
# header, library and target names. The library holds `assertion_text` only if it has assertions.
function(thud_add_raw_runner name library includes assertion_text)
    set(target thud_benchmark_${name})
    add_library(${target} STATIC runner.cpp)
    thud_configure_target(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_include_directories(${target} SYSTEM PRIVATE ${includes})
    target_link_libraries(${target} PRIVATE thud::core ${library})
    file(STRINGS ${library} assertions REGEX ${assertion_text} LIMIT_COUNT 1)
    string(COMPARE NOTEQUAL "${assertions}" "" has_assertions)
    string(TOUPPER ${name} upper)
    target_compile_definitions(${target}
        PRIVATE THUD_ENGINE_ASSERTS=${has_assertions} INTERFACE THUD_HAS_${upper})
    target_link_libraries(thud_benchmark PRIVATE ${target})
endfunction()

add_subdirectory(raw_box2d2)
add_subdirectory(raw_box2d3)
add_subdirectory(raw_chipmunk)

# These show only that every runner, and every scene but the largest, runs.
set(briefly --warm-up 1 --steps 1 --rounds 1)
add_test(NAME benchmark_runners COMMAND thud_benchmark --scenes churn,small-game,swarm-10k,pairs ${briefly})
add_test(NAME benchmark_scenes COMMAND thud_benchmark
    --scenes piles,games,cliffs,stability,tiles,swarm-uneven --runners native ${briefly})
