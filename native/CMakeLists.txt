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
    engine/jointed_overlaps.cpp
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
thud_link_threads(thud_native_engine)

# Highway includes each of these again for every instruction set.
set_source_files_properties(
    engine/wide_hinges.cpp engine/wide_narrow_phase.cpp engine/wide_solver.cpp
    geometry/grid_level.cpp geometry/shape_batch.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
