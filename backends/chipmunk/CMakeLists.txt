# Chipmunk installs neither a CMake package nor a pkg-config file.
find_path(THUD_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_structs.h)
find_library(THUD_CHIPMUNK_LIBRARY chipmunk)
if(NOT THUD_CHIPMUNK_INCLUDE_DIR OR NOT THUD_CHIPMUNK_LIBRARY)
    message(STATUS "Thud: Chipmunk2D 7 (libchipmunk-dev) was not found, so its backend is left out")
    return()
endif()

# The backend calls some of Chipmunk's private functions, which its DLL does not export.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES ${THUD_CHIPMUNK_LIBRARY})
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_source_compiles([[
    extern "C" void cpArbiterUnthread(), cpArrayPush(), cpBodyAddShape(), cpBodyRemoveShape(), cpHashSetFilter();
    int main() { cpArbiterUnthread(), cpArrayPush(), cpBodyAddShape(), cpBodyRemoveShape(), cpHashSetFilter(); }
]] THUD_CHIPMUNK_HAS_PRIVATE_FUNCTIONS)
cmake_pop_check_state()
if(NOT THUD_CHIPMUNK_HAS_PRIVATE_FUNCTIONS)
    # So that the next run checks again.
    unset(THUD_CHIPMUNK_HAS_PRIVATE_FUNCTIONS CACHE)
    message(WARNING
        "${THUD_CHIPMUNK_LIBRARY} does not export the private functions that Thud needs, such as "
        "cpArbiterUnthread, so the chipmunk backend is left out. Set THUD_CHIPMUNK_LIBRARY to "
        "Chipmunk's static library, or THUD_WITH_CHIPMUNK to OFF.")
    return()
endif()

thud_add_library(backend_chipmunk INTERNAL
    backend.cpp body.cpp broad_phase.cpp contacts.cpp detector.cpp joint.cpp simulator.cpp
    space.cpp)
target_include_directories(thud_backend_chipmunk PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(thud_backend_chipmunk SYSTEM PRIVATE ${THUD_CHIPMUNK_INCLUDE_DIR})
target_link_libraries(thud_backend_chipmunk PUBLIC thud::core)
thud_link_file(thud_backend_chipmunk CHIPMUNK ${THUD_CHIPMUNK_LIBRARY} DEBIAN libchipmunk-dev)
