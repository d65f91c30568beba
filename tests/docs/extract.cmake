# cmake -DPAGES=a.md;b.md -DTOOLKITS=qt;sfml -DPROGRAM=FILE -DFRAGMENTS=FILE -P extract.cmake
#
# Turns the pages' cpp blocks into sources:
# - The one block that has a `main` goes to PROGRAM as it is.
# - One that starts with `#include` or `template` goes to FRAGMENTS, outside any function.
# - Any other becomes a function there, which examples/main.cpp runs. It can use the names that
#   game.hpp has for its page.
# A block for a toolkit that is not in TOOLKITS is left out.
cmake_minimum_required(VERSION 3.22)

# Moves what `rest` holds before `mark` into `taken`, and counts the lines that are passed.
# Code is full of semicolons and brackets, so it is never treated as a list.
function(take_until mark)
    string(FIND "${rest}" "${mark}" at)
    if(at EQUAL -1)
        message(FATAL_ERROR "${page}:${line}: this block is not closed")
    endif()
    string(SUBSTRING "${rest}" 0 ${at} taken)
    string(LENGTH "${taken}${mark}" passed)
    string(SUBSTRING "${rest}" ${passed} -1 rest)
    string(REGEX REPLACE "[^\n]" "" line_ends "${taken}${mark}")
    string(LENGTH "${line_ends}" lines)
    math(EXPR line "${line} + ${lines}")
    foreach(result taken rest line)
        set(${result} "${${result}}" PARENT_SCOPE)
    endforeach()
endfunction()

set(declarations "#include \"docs/game.hpp\"\n")
foreach(toolkit IN LISTS TOOLKITS)
    string(APPEND declarations "#include \"docs/${toolkit}_game.hpp\"\n")
endforeach()

foreach(page IN LISTS PAGES)
    cmake_path(GET page STEM topic)
    string(MAKE_C_IDENTIFIER "${topic}" name)
    set(topic ${name}_page)
    file(READ ${page} rest)
    set(line 1)
    while(rest MATCHES "```cpp\n")
        take_until("```cpp\n")
        set(start ${line})
        take_until("```")
        set(code "#line ${start} \"${page}\"\n${taken}")

        if(taken MATCHES "thud::(qt|sdl2|sfml)::")
            if(NOT CMAKE_MATCH_1 IN_LIST TOOLKITS)
                continue()
            endif()
        endif()
        if(taken MATCHES "\nint main\\(")
            string(APPEND program "${code}")
        elseif(taken MATCHES "^(#include|template)")
            string(APPEND declarations "${code}")
        else()
            string(APPEND functions "namespace ${topic} { void line_${start}() {\n${code}}\n"
                "const bool listed_${start} = manual::add(\"${name}\", set_up, ${start}, line_${start}); }\n")
        endif()
    endwhile()
endforeach()

file(WRITE ${PROGRAM} "${program}")
file(WRITE ${FRAGMENTS} "${declarations}#include \"docs/examples/game_state.hpp\"\n${functions}")
