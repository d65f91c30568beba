# cmake -DCOMPILER=PROGRAM -DTREE=FOLDER -P older_standards.cmake
# Older C++ can use the C header, and gets one error that says so from the others.
cmake_minimum_required(VERSION 3.22)

set(includes native/include adapter/include adapter/bindings/include adapter/c/include
    backends/include)
list(TRANSFORM includes PREPEND -I${TREE}/)

# Gives the lines of its errors.
function(compile errors header)
    file(WRITE older_standard.cpp "#include <thud/${header}>\n")
    execute_process(COMMAND ${COMPILER} ${ARGN} -fsyntax-only ${includes} older_standard.cpp
        ERROR_VARIABLE output)
    string(REGEX MATCHALL "error: [^\n]*" lines "${output}")
    set(${errors} "${lines}" PARENT_SCOPE)
endfunction()

foreach(standard 98 11 17)
    compile(errors thud.h -std=c++${standard} -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Werror)
    if(errors)
        message(SEND_ERROR "thud.h as C++${standard}: ${errors}")
    endif()
    set(headers thud native entt qt raylib sdl2 sdl3 sfml)
    # These begin with standard headers, which add an error of their own in C++98.
    if(NOT standard EQUAL 98)
        list(APPEND headers world sprite_sync mover pair_tests scene compare)
    endif()
    foreach(header IN LISTS headers)
        compile(errors ${header}.hpp -std=c++${standard})
        list(LENGTH errors count)
        if(NOT count EQUAL 1 OR NOT errors MATCHES "C\\+\\+20.*<thud/thud\\.h>")
            message(SEND_ERROR "${header}.hpp as C++${standard} gave ${count} errors: ${errors}")
        endif()
    endforeach()
endforeach()
