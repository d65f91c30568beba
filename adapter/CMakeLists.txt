thud_add_library(core
    masks/image_frame.cpp
    masks/mask_data.cpp
    masks/mask_geometry.cpp
    masks/pixel_mask.cpp
    masks/pixel_overlap.cpp
    masks/simplify.cpp
    masks/trace.cpp
    shapes/compound.cpp
    shapes/convex_polygon.cpp
    shapes/decomposition.cpp
    shapes/mass.cpp
    shapes/pair_tester.cpp
    shapes/polygon.cpp
    shapes/primitive.cpp
    shapes/seams.cpp
    shapes/shape.cpp
    shapes/sweep.cpp
    shapes/triangulation.cpp
    queries/world_queries.cpp
    support/checks.cpp
    support/math.cpp
    support/names.cpp
    sync/fitting.cpp
    sync/link_table.cpp
    sync/placement.cpp
    sync/sprite_link.cpp
    sync/sprite_sync.cpp
    sync/sync_frame.cpp
    sync/sync_state.cpp
    world/backend_schema.cpp
    world/body_checks.cpp
    world/body_table.cpp
    world/config.cpp
    world/contact_screen.cpp
    world/contact_tracker.cpp
    world/detector.cpp
    world/handlers.cpp
    world/kinematics.cpp
    world/loads.cpp
    world/one_way.cpp
    world/proximity.cpp
    world/simulation.cpp
    world/world.cpp
    world/world_bodies.cpp
    world/world_motion.cpp
    world/world_one_way.cpp
    world/world_properties.cpp
    world/world_state.cpp
    world/world_step.cpp)
target_include_directories(thud_core
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thud_core PUBLIC thud::native_geometry)

if(THUD_BUILD_FILES AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/files)
    add_subdirectory(files)
endif()
