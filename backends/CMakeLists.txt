thud_add_library(backends registry.cpp)
target_include_directories(thud_backends
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})

add_subdirectory(native)
target_link_libraries(thud_backends PUBLIC thud::core PRIVATE thud::backend_native)

# Everything a game needs, apart from the toolkit bindings.
add_library(thud_thud INTERFACE)
add_library(thud::thud ALIAS thud_thud)
set_target_properties(thud_thud PROPERTIES EXPORT_NAME thud)
target_link_libraries(thud_thud INTERFACE thud::backends)
if(TARGET thud::files)
    target_link_libraries(thud_thud INTERFACE thud::files)
endif()
