include(${CMAKE_CURRENT_SOURCE_DIR}/find.cmake)
if(NOT box2d3_usable)
    return()
endif()

thud_get_box2d_files(box2d3 box2d/id.h library includes)
if(NOT library)
    return()
endif()

thud_add_library(backend_box2d3 INTERNAL
    backend.cpp bodies.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp engine.cpp
    impulse_reader.cpp joint.cpp manifold.cpp overlaps.cpp shapes.cpp simulator.cpp)
target_include_directories(thud_backend_box2d3 PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(thud_backend_box2d3 SYSTEM PRIVATE ${includes})
target_compile_definitions(thud_backend_box2d3 PRIVATE THUD_BOX2D3_VERSION="${box2d3_VERSION}")
target_link_libraries(thud_backend_box2d3 PUBLIC thud::core)
thud_link_file(thud_backend_box2d3 BOX2D3 ${library} BUNDLE)
