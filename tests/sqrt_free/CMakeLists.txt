# Libraries with a root in them, to show that the scan can fail.
foreach(kind instruction call)
    add_library(thud_planted_${kind} STATIC planted/${kind}.cpp)
    thud_configure_target(thud_planted_${kind})
    target_compile_options(thud_planted_${kind} PRIVATE -O2 -fno-math-errno)
endforeach()

add_dependencies(test_sqrt_free
    thud_native_geometry thud_native_engine thud_planted_instruction thud_planted_call)
target_compile_definitions(test_sqrt_free PRIVATE
    THUD_OBJDUMP="${CMAKE_OBJDUMP}"
    THUD_NATIVE_GEOMETRY="$<TARGET_FILE:thud_native_geometry>"
    THUD_NATIVE_ENGINE="$<TARGET_FILE:thud_native_engine>"
    THUD_PLANTED_INSTRUCTION="$<TARGET_FILE:thud_planted_instruction>"
    THUD_PLANTED_CALL="$<TARGET_FILE:thud_planted_call>")
