add_test(NAME box2d3_versions
    COMMAND ${CMAKE_COMMAND} -DFIND=${PROJECT_SOURCE_DIR}/backends/box2d3/find.cmake
            -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/mock_box2d -DGENERATOR=${CMAKE_GENERATOR}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/box2d3_versions.cmake)

if(TARGET thud_backend_box2d3)
    target_compile_definitions(test_backends PRIVATE THUD_HAS_BOX2D3)
endif()
