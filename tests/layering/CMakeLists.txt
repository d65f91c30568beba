set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME layering COMMAND ${CMAKE_COMMAND} -DTREE=${PROJECT_SOURCE_DIR} -P ${check})
add_test(NAME layering_planted_faults
    COMMAND ${CMAKE_COMMAND} -DCHECK=${check} -DTREE=${CMAKE_CURRENT_BINARY_DIR}/planted
            -P ${CMAKE_CURRENT_SOURCE_DIR}/planted_faults.cmake)
set_tests_properties(layering layering_planted_faults PROPERTIES LABELS fast)
