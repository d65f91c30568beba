file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
add_custom_command(OUTPUT ${page_source}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${page_source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
    DEPENDS ${page_files} embed_page.cmake
    COMMENT "Embedding the report's page"
    VERBATIM)

thud_add_library(compare
    compare.cpp
    compare_recording.cpp
    comparison.cpp
    contender.cpp
    describe.cpp
    html_report.cpp
    observer.cpp
    one_sided.cpp
    track_code.cpp
    ${page_source})
target_include_directories(thud_compare PRIVATE ${PROJECT_SOURCE_DIR}/adapter)
target_link_libraries(thud_compare PUBLIC thud::core)

if(TARGET thud::files)
    target_sources(thud_compare PRIVATE compare_scene.cpp)
    target_link_libraries(thud_compare PUBLIC thud::files)
endif()
