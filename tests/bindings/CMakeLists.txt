# Each toolkit's tests are compiled only if its binding is there.
foreach(binding sdl2 sfml)
    if(TARGET thud::${binding})
        target_sources(test_bindings PRIVATE ${binding}/${binding}_test.cpp)
        target_link_libraries(test_bindings PRIVATE thud::${binding})
    else()
        message(STATUS "Skipping the tests of thud::${binding}: it is not being built")
    endif()
endforeach()

