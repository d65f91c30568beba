# Each toolkit's tests are compiled only if its binding is there.
foreach(binding sdl2 sfml qt raylib entt)
    if(TARGET thud::${binding})
        target_sources(test_bindings PRIVATE ${binding}/${binding}_test.cpp)
        target_link_libraries(test_bindings PRIVATE thud::${binding})
    else()
        message(STATUS "Skipping the tests of thud::${binding}: it is not being built")
    endif()
endforeach()

find_program(THUD_XVFB Xvfb)
find_program(THUD_XDOTOOL xdotool)
foreach(sample qt_widgets qt_scene sfml_shapes sdl3_crates raylib_crates)
    if(TARGET sample_${sample} AND THUD_XVFB AND THUD_XDOTOOL)
        add_dependencies(test_bindings sample_${sample})
        list(APPEND samples ${sample})
    endif()
endforeach()
list(JOIN samples "," samples)
target_compile_definitions(test_bindings PRIVATE THUD_TOOLKIT_SAMPLES="${samples}"
    THUD_SAMPLES_DIR="$<TARGET_FILE_DIR:test_bindings>")

# Qt asks for -fPIC, which the shared precompiled header is not built with.
set_target_properties(test_bindings PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
