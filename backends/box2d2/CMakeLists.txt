# Under another name, so that the result does not steer a game's own search for Box2D.
find_package(box2d2 2.4.1...<3 CONFIG QUIET NAMES box2d)
if(NOT box2d2_FOUND)
    message(STATUS "Thud: Box2D 2.4 (libbox2d-dev) was not found, so its backend is left out")
    return()
endif()

thud_get_box2d_files(box2d2 box2d/b2_world.h library includes)
if(NOT library)
    return()
endif()

thud_add_library(backend_box2d2 INTERNAL
    backend.cpp body.cpp broad_phase.cpp contact_impulses.cpp contacts.cpp detector.cpp joint.cpp proxy_shape.cpp
    simulator.cpp)
target_include_directories(thud_backend_box2d2 PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(thud_backend_box2d2 PRIVATE THUD_BOX2D2_VERSION="${box2d2_VERSION}")
# The target gives the headers and definitions to compile with.
target_link_libraries(thud_backend_box2d2 PUBLIC thud::core PRIVATE $<BUILD_INTERFACE:box2d::box2d>)
thud_link_file(thud_backend_box2d2 BOX2D2 ${library} DEBIAN libbox2d-dev)
