# Chipmunk installs neither a CMake package nor a pkg-config file.
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_structs.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(NOT CHIPMUNK_INCLUDE_DIR OR NOT CHIPMUNK_LIBRARY)
    message(STATUS "Chipmunk2D 7 was not found, so the chipmunk backend is left out")
    return()
endif()

thud_add_library(backend_chipmunk
    backend.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp joint.cpp simulator.cpp
    space.cpp)
target_include_directories(thud_backend_chipmunk PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(thud_backend_chipmunk SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(thud_backend_chipmunk PUBLIC thud::core PRIVATE ${CHIPMUNK_LIBRARY})
