thud_add_library(native_geometry
    geometry/bounds_index.cpp
    geometry/box_grid.cpp
    geometry/collide.cpp
    geometry/crowd_index.cpp
    geometry/grid_level.cpp
    geometry/pair_map.cpp
    geometry/shape_batch.cpp)
target_include_directories(thud_native_geometry
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)

find_package(hwy 1.0 CONFIG REQUIRED)
target_link_libraries(thud_native_geometry PRIVATE hwy::hwy)
find_package(Threads REQUIRED)

thud_add_library(native_engine
    engine/colliders.cpp
    engine/contact_lanes.cpp
    engine/contact_update.cpp
    engine/contacts.cpp
    engine/crew.cpp
    engine/engine.cpp
    engine/islands.cpp
    engine/joint_solver.cpp
    engine/joint_strain.cpp
    engine/joints.cpp
    engine/lane_order.cpp
    engine/lane_setup.cpp
    engine/memory_load.cpp
    engine/memory_save.cpp
    engine/narrow_phase.cpp
    engine/schedule.cpp
    engine/solver.cpp
    engine/strain.cpp
    engine/thread_pool.cpp
    engine/weld_trees.cpp
    engine/wide_solver.cpp)
target_include_directories(thud_native_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(thud_native_engine PUBLIC thud::native_geometry PRIVATE hwy::hwy Threads::Threads)

# Highway includes each of these again for every instruction set.
set_source_files_properties(engine/wide_solver.cpp geometry/grid_level.cpp geometry/shape_batch.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
