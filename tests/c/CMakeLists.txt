enable_language(C)

# So that a function cannot be added without its bad arguments being tried.
set(header ${PROJECT_SOURCE_DIR}/adapter/c/include/thud/thud.h)
set(page ${PROJECT_SOURCE_DIR}/docs/c.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} ${page})
file(READ ${header} text)
string(REGEX MATCHALL "\nThudStatus thud_[a-z0-9_]+" functions "${text}")
list(TRANSFORM functions REPLACE "\nThudStatus (.*)" "THUD_EACH(\\1)\n")
string(CONCAT functions ${functions})
file(CONFIGURE OUTPUT every_function.inc CONTENT "${functions}")
target_include_directories(test_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

function(thud_configure_c99 target)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
    target_link_libraries(${target} PRIVATE thud::c)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes
            $<$<BOOL:${THUD_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    # By the C++ compiler, so that it has the sanitizers that the libraries were built with.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    add_dependencies(test_c ${target})
endfunction()

add_executable(c_stacking ../packaging/c_game/stacking.c)
thud_configure_c99(c_stacking)
add_test(NAME c_stacking COMMAND c_stacking)

# The manual's first block is a program. The others become functions, which manual/game.c runs in order.
file(READ ${page} rest)
set(fragments "#include \"game.h\"\n")
set(number 0)
while(rest MATCHES "```c\n([^`]*)```(.*)")
    set(rest "${CMAKE_MATCH_2}")
    if(number EQUAL 0)
        file(CONFIGURE OUTPUT manual_program.c CONTENT "${CMAKE_MATCH_1}" @ONLY)
    else()
        string(APPEND fragments "static void block_${number}(void) {\n${CMAKE_MATCH_1}}\n")
        string(APPEND calls "block_${number}(); between();\n")
    endif()
    math(EXPR number "${number} + 1")
endwhile()
file(CONFIGURE OUTPUT manual_fragments.c CONTENT "${fragments}void run_examples(void) {\n${calls}}\n" @ONLY)
add_executable(c_manual_program ${CMAKE_CURRENT_BINARY_DIR}/manual_program.c)
thud_configure_c99(c_manual_program)
add_test(NAME c_manual_program COMMAND c_manual_program)
set_tests_properties(c_manual_program PROPERTIES
    PASS_REGULAR_EXPRESSION "^The top crate rests at y = 304\n$")
add_executable(c_manual_fragments ${CMAKE_CURRENT_BINARY_DIR}/manual_fragments.c manual/game.c)
add_test(NAME c_manual_fragments COMMAND c_manual_fragments)
thud_configure_c99(c_manual_fragments)
target_include_directories(c_manual_fragments PRIVATE manual)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    add_test(NAME c_older_standards COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DTREE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/older_standards.cmake)
endif()
