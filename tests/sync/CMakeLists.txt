if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_test(NAME sync_traits_messages
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
            -I${PROJECT_SOURCE_DIR}/adapter/include -I${PROJECT_SOURCE_DIR}/native/include
            ${CMAKE_CURRENT_SOURCE_DIR}/misuse/bad_traits.cpp)
    set(needs "error: [^\n]*needs: static [^\n]* ")
    set_tests_properties(sync_traits_messages PROPERTIES PASS_REGULAR_EXPRESSION
        "${needs}position.*${needs}size.*${needs}angle.*${needs}set_angle")
endif()
