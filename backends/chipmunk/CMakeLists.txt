# Chipmunk installs neither a CMake package nor a pkg-config file.
find_path(THUD_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_structs.h)
find_library(THUD_CHIPMUNK_LIBRARY chipmunk)
if(NOT THUD_CHIPMUNK_INCLUDE_DIR OR NOT THUD_CHIPMUNK_LIBRARY)
    message(STATUS "Thud: Chipmunk2D 7 (libchipmunk-dev) was not found, so its backend is left out")
    return()
endif()

thud_add_library(backend_chipmunk INTERNAL
    backend.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp joint.cpp simulator.cpp
    space.cpp)
target_include_directories(thud_backend_chipmunk PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(thud_backend_chipmunk SYSTEM PRIVATE ${THUD_CHIPMUNK_INCLUDE_DIR})
target_link_libraries(thud_backend_chipmunk PUBLIC thud::core)
thud_link_file(thud_backend_chipmunk CHIPMUNK ${THUD_CHIPMUNK_LIBRARY} DEBIAN libchipmunk-dev)
