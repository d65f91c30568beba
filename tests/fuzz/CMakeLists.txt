find_package(ZLIB REQUIRED)
target_link_libraries(test_fuzz PRIVATE ZLIB::ZLIB)
if(NOT THUD_BUILD_FUZZERS)
    return()
endif()

# With UBSan, Clang takes many minutes over this file. It keeps ASan here, and has both in the
# sanitize preset.
set_source_files_properties(${PROJECT_SOURCE_DIR}/native/engine/wide_solver.cpp
    TARGET_DIRECTORY thud_native_engine PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link,undefined)

add_library(thud_fuzz_targets STATIC
    inputs.cpp oracles.cpp polygon_target.cpp snapshot_target.cpp text_targets.cpp)
thud_configure_test_target(thud_fuzz_targets)
target_link_libraries(thud_fuzz_targets PRIVATE thud_test_support ZLIB::ZLIB)
# Only the library's coverage should guide the search.
target_compile_options(thud_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)

add_custom_target(fuzzers)
foreach(name scene map ldtk snapshot polygon)
    add_executable(fuzz_${name} libfuzzer/entry.cpp)
    thud_configure_test_target(fuzz_${name})
    target_compile_definitions(fuzz_${name} PRIVATE THUD_FUZZ_TARGET=${name}_target)
    target_link_libraries(fuzz_${name} PRIVATE thud_fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/corpus/${name})
endforeach()
