set(toolkits "")
foreach(toolkit qt sdl2 sfml)
    if(TARGET thud::${toolkit})
        list(APPEND toolkits ${toolkit})
    endif()
endforeach()
# A sprite of SFML 3 needs a texture, and that a display.
if(TARGET thud_sfml)
    get_target_property(sfml_links thud_sfml INTERFACE_LINK_LIBRARIES)
    if(sfml_links MATCHES "BUILD_INTERFACE:SFML::Graphics")
        list(REMOVE_ITEM toolkits sfml)
    endif()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(program ${CMAKE_CURRENT_BINARY_DIR}/readme_program.cpp)
set(fragments ${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp)
add_custom_command(OUTPUT ${program} ${fragments}
    COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" "-DTOOLKITS=${toolkits}" -DPROGRAM=${program}
            -DFRAGMENTS=${fragments} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
    DEPENDS ${pages} extract.cmake
    COMMENT "Extracting the manual's examples"
    VERBATIM)

add_executable(readme_program ${program})
thud_configure_target(readme_program)
target_link_libraries(readme_program PRIVATE thud::thud)
add_dependencies(test_docs readme_program)
target_compile_definitions(test_docs PRIVATE THUD_README_PROGRAM="$<TARGET_FILE:readme_program>")

if(NOT THUD_HAS_TILED IN_LIST file_features)
    message(STATUS "Skipping the manual's other examples: this build cannot read Tiled maps")
    return()
endif()

add_executable(manual_examples ${fragments} examples/main.cpp)
thud_configure_test_target(manual_examples)
set_target_properties(manual_examples PROPERTIES UNITY_BUILD OFF)
add_test(NAME manual_examples COMMAND manual_examples)
list(TRANSFORM toolkits PREPEND thud::)
target_link_libraries(manual_examples PRIVATE ${toolkits})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(manual_examples PRIVATE
        -Wno-shadow -Wno-unused-variable -Wno-unused-but-set-variable -Wno-unused-result)
endif()
# One after the other, since both would run the extraction.
add_dependencies(manual_examples readme_program)
add_dependencies(test_docs manual_examples)
