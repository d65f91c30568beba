include(${CMAKE_CURRENT_SOURCE_DIR}/find.cmake)
if(NOT box2d3_usable)
    return()
endif()

# Both versions also call their target box2d::box2d, so this one is linked by path.
get_target_property(library box2d::box2d LOCATION)
get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
find_path(version_3_headers box2d/id.h PATHS ${includes} NO_DEFAULT_PATH NO_CACHE)
if(NOT version_3_headers)
    message(WARNING "The target box2d::box2d already names another Box2D, so the box2d3 backend is "
                    "left out. Add Thud before your own project looks for Box2D.")
    return()
endif()

thud_add_library(backend_box2d3
    backend.cpp bodies.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp engine.cpp joint.cpp
    manifold.cpp shapes.cpp simulator.cpp)
target_include_directories(thud_backend_box2d3 PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(thud_backend_box2d3 SYSTEM PRIVATE ${includes})
target_compile_definitions(thud_backend_box2d3 PRIVATE THUD_BOX2D3_VERSION="${box2d3_VERSION}")
target_link_libraries(thud_backend_box2d3 PUBLIC thud::core PRIVATE ${library})
