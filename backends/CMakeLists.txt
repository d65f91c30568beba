target_sources(thud_core PRIVATE shipped_schemas.cpp)

add_subdirectory(native)

thud_add_library(native_world INTERNAL native_world.cpp)
target_include_directories(thud_native_world
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(thud_native_world PUBLIC thud::core PRIVATE thud_backend_native)

add_subdirectory(light)

thud_add_library(backends registry.cpp)
target_include_directories(thud_backends PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(thud_backends PUBLIC thud::core thud_native_world PRIVATE thud_backend_native)

include(${CMAKE_CURRENT_SOURCE_DIR}/box2d_files.cmake)

# An engine's folder makes its target only if the engine is installed.
foreach(engine box2d2 box2d3 chipmunk)
    string(TOUPPER ${engine} upper)
    if(THUD_WITH_${upper})
        add_subdirectory(${engine})
    endif()
    if(TARGET thud_backend_${engine})
        target_link_libraries(thud_backends PRIVATE thud_backend_${engine})
        target_compile_definitions(thud_backends PRIVATE THUD_HAS_${upper})
    endif()
endforeach()

# Everything that was built, apart from the toolkit bindings.
add_library(thud_thud INTERFACE)
thud_export_library(thud_thud thud)
target_link_libraries(thud_thud INTERFACE thud::backends thud::compare)
if(TARGET thud::files)
    target_link_libraries(thud_thud INTERFACE thud::files)
endif()
