# Gives a target the project's language level, warnings and floating-point rules.
function(thud_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_MODE GROUP)
    set_property(GLOBAL APPEND PROPERTY thud_targets ${target})
    target_compile_definitions(${target} PRIVATE THUD_EXACT_MATH)
    # A fused multiply-add rounds differently, which would make results depend on the CPU.
    if(MSVC)
        # These come after a game's /fp:fast, and so win. clang-cl fuses unless told not to.
        target_compile_options(${target} PRIVATE /fp:precise /utf-8
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wnon-virtual-dtor -Woverloaded-virtual
            # A new kind of joint, say, must not compile until every backend handles it.
            -Werror=switch
            $<$<BOOL:${THUD_WARNINGS_AS_ERRORS}>:-Werror>)
        if(NOT PROJECT_IS_TOP_LEVEL)
            # A game's -ffast-math would remove the checks for NaN and infinity.
            target_compile_options(${target} PRIVATE -fno-fast-math)
            # The library throws and casts within itself, whatever the game does without.
            target_compile_options(${target} PRIVATE -fexceptions -frtti)
        endif()
    endif()
    if(EMSCRIPTEN)
        # Vectors are off by default there, and a throw would abort. A game has to catch in the same way.
        target_compile_options(${target} PRIVATE -msimd128 PUBLIC -fwasm-exceptions)
        target_link_options(${target} PUBLIC -fwasm-exceptions)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # In a unity build GCC takes each source file for a header.
        target_compile_options(${target} PRIVATE
            $<$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>:-Wno-subobject-linkage>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
        # GCC 12 warns falsely about adding a literal to a temporary string.
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# Most of a file's compile time goes on its headers, which a folder's files can share.
function(thud_build_in_units target)
    if(THUD_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
endfunction()

# Has users link the target as thud::NAME, in the source tree and once it is installed.
function(thud_export_library target name)
    add_library(thud::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY thud_libraries ${target})
endfunction()

# thud_add_library(NAME [AS LINK_NAME | INTERNAL] SOURCE...)
# Adds the library thud_NAME, which users link as thud::NAME or thud::LINK_NAME. An internal one has
# no public header and is linked only by the others, as thud::detail_NAME.
function(thud_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg INTERNAL AS "")
    set(target thud_${name})
    add_library(${target} ${arg_UNPARSED_ARGUMENTS})
    thud_configure_target(${target})
    thud_build_in_units(${target})
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        # So that a game's --gc-sections can leave out each function that it never calls.
        target_compile_options(${target} PRIVATE
            "$<$<NOT:$<CONFIG:Debug>>:-ffunction-sections;-fdata-sections>")
    endif()
    # Templates and inline functions cross the boundary, so a minor release may change the ABI.
    set_target_properties(${target} PROPERTIES DEFINE_SYMBOL ""
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # No header marks what is exported, so everything is, whatever a game's own libraries do.
    set_target_properties(${target} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON CXX_VISIBILITY_PRESET default)
    if(arg_INTERNAL)
        thud_export_library(${target} detail_${name})
    elseif(arg_AS)
        thud_export_library(${target} ${arg_AS})
    else()
        thud_export_library(${target} ${name})
    endif()
endfunction()

function(thud_add_executable name)
    add_executable(${name} ${ARGN})
    thud_configure_target(${name})
endfunction()

# Where a target is built in unity mode, has each of its folders compiled as one unit. Call it last.
function(thud_group_sources_by_folder)
    get_property(targets GLOBAL PROPERTY thud_targets)
    foreach(target IN LISTS targets)
        get_target_property(sources ${target} SOURCES)
        get_target_property(base ${target} SOURCE_DIR)
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
endfunction()
