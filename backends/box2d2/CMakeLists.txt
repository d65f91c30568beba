find_package(box2d 2.4.1 CONFIG QUIET)
if(NOT box2d_FOUND)
    message(STATUS "Box2D 2.4 was not found, so the box2d2 backend is left out")
    return()
endif()

thud_add_library(backend_box2d2
    backend.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp joint.cpp simulator.cpp
    stand_in.cpp)
target_include_directories(thud_backend_box2d2 PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(thud_backend_box2d2 PRIVATE THUD_BOX2D2_VERSION="${box2d_VERSION}")
target_link_libraries(thud_backend_box2d2 PUBLIC thud::core PRIVATE box2d::box2d)
