target_include_directories(test_samples PRIVATE ${PROJECT_SOURCE_DIR}/samples)

find_program(THUD_XVFB Xvfb)
find_program(THUD_XDOTOOL xdotool)
if(TARGET sample_stacking AND THUD_XVFB AND THUD_XDOTOOL)
    add_dependencies(test_samples sample_maze sample_platformer sample_stacking sample_shooter
        sample_slingshot sample_pinball)
    target_compile_definitions(test_samples PRIVATE
        THUD_SAMPLES_DIR="$<TARGET_FILE_DIR:sample_stacking>")
else()
    message(STATUS "The tests of the samples will be skipped: they need SDL2, Xvfb and xdotool")
endif()
