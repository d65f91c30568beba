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
# A browser has threads only for a page that is built and served for them.
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
endif()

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

thud_add_library(native_geometry AS geometry
    geometry/bounds_index.cpp
    geometry/box_grid.cpp
    geometry/collide.cpp
    geometry/crowd_index.cpp
    geometry/grid_level.cpp
    geometry/pair_map.cpp
    geometry/shape_batch.cpp)
target_include_directories(thud_native_geometry
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
thud_link_highway(thud_native_geometry)

thud_add_library(native_engine INTERNAL
    engine/colliders.cpp
    engine/contact_lanes.cpp
    engine/contact_update.cpp
    engine/contacts.cpp
    engine/convex_store.cpp
    engine/crushes.cpp
    engine/engine.cpp
    engine/fine_substeps.cpp
    engine/geometric_stiffness.cpp
    engine/impact_group.cpp
    engine/impacts.cpp
    engine/impulse_report.cpp
    engine/islands.cpp
    engine/joint_plan.cpp
    engine/joint_solver.cpp
    engine/joints.cpp
    engine/lane_order.cpp
    engine/lane_setup.cpp
    engine/narrow_phase.cpp
    engine/overlap.cpp
    engine/pulleys.cpp
    engine/replan.cpp
    engine/scene_order.cpp
    engine/schedule.cpp
    engine/solver.cpp
    engine/solver_cache_load.cpp
    engine/solver_cache_save.cpp
    engine/substep_levels.cpp
    engine/thread_pool.cpp
    engine/weld_trees.cpp
    engine/wide_hinges.cpp
    engine/wide_narrow_phase.cpp
    engine/wide_solver.cpp
    engine/workers.cpp)
target_include_directories(thud_native_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(thud_native_engine PUBLIC thud::geometry)
thud_link_highway(thud_native_engine)
if(NOT EMSCRIPTEN)
    thud_link_package(thud_native_engine Threads::Threads FIND Threads)
endif()

# Highway includes each of these again for every instruction set.
set_source_files_properties(
    engine/wide_hinges.cpp engine/wide_narrow_phase.cpp engine/wide_solver.cpp
    geometry/grid_level.cpp geometry/shape_batch.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
