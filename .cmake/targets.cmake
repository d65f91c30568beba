# Gives a target the project's language level, warnings and floating-point rules.
function(thud_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, which would make results depend on the CPU.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wnon-virtual-dtor -Woverloaded-virtual
            $<$<BOOL:${THUD_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
        # GCC 12 warns falsely about adding a literal to a temporary string.
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# Adds the library thud_NAME, which users link as thud::NAME.
function(thud_add_library name)
    add_library(thud_${name} ${ARGN})
    add_library(thud::${name} ALIAS thud_${name})
    set_target_properties(thud_${name} PROPERTIES EXPORT_NAME ${name})
    thud_configure_target(thud_${name})
endfunction()

function(thud_add_executable name)
    add_executable(${name} ${ARGN})
    thud_configure_target(${name})
endfunction()
