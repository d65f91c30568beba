thud_add_library(backends registry.cpp)
target_include_directories(thud_backends
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})

add_subdirectory(native)
target_link_libraries(thud_backends PUBLIC thud::core PRIVATE thud::backend_native)

# An engine's folder makes its target only if the engine is installed.
foreach(engine box2d2 box2d3 chipmunk)
    string(TOUPPER ${engine} upper)
    if(THUD_WITH_${upper})
        add_subdirectory(${engine})
    endif()
    if(TARGET thud::backend_${engine})
        target_link_libraries(thud_backends PRIVATE thud::backend_${engine})
        target_compile_definitions(thud_backends PRIVATE THUD_HAS_${upper})
    endif()
endforeach()

# Everything a game needs, apart from the toolkit bindings.
add_library(thud_thud INTERFACE)
add_library(thud::thud ALIAS thud_thud)
set_target_properties(thud_thud PROPERTIES EXPORT_NAME thud)
target_link_libraries(thud_thud INTERFACE thud::backends)
if(TARGET thud::files)
    target_link_libraries(thud_thud INTERFACE thud::files)
endif()
