thud_add_library(c
    array_sync.cpp
    bodies.cpp
    body_defs.cpp
    call.cpp
    contacts.cpp
    drawing.cpp
    joints.cpp
    motion.cpp
    queries.cpp
    shapes.cpp
    snapshots.cpp
    sprite_layout.cpp
    syncs.cpp
    tiles.cpp
    worlds.cpp)
target_include_directories(thud_c
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/adapter)
target_link_libraries(thud_c PRIVATE thud::backends)
if(TARGET thud::files)
    target_sources(thud_c PRIVATE maps.cpp)
    target_link_libraries(thud_c PRIVATE thud::files)
else()
    target_sources(thud_c PRIVATE maps_without_files.cpp)
endif()
target_link_libraries(thud_thud INTERFACE thud::c)

# Its users need no C++20, nor any C++ at all.
set_property(TARGET thud_c PROPERTY INTERFACE_COMPILE_FEATURES "")

# A C compiler does not link the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
if(NOT BUILD_SHARED_LIBS AND NOT EMSCRIPTEN)
    foreach(library IN LISTS runtime)
        # It must come after every library of ours, and they all use the geometry.
        target_link_libraries(thud_native_geometry INTERFACE
            $<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>)
        set_property(GLOBAL APPEND PROPERTY thud_library_files -l${library})
    endforeach()
endif()
