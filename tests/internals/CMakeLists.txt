target_include_directories(test_internals PRIVATE ${PROJECT_SOURCE_DIR}/adapter)

# Plants one more joint kind, and expects the compiler to refuse the file that has to handle it.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    return()
endif()
set(header thud/geometry/joint_kind.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/native/include/${header})
file(READ ${PROJECT_SOURCE_DIR}/native/include/${header} text)
string(REPLACE "\n};" "\n    planted,\n};" text "${text}")
string(REPLACE "            break;" "        case JointKind::planted:\n            break;" text "${text}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/planted/${header} "${text}")

function(expect_planted_joint_to_fail name target source)
    if(NOT TARGET ${target})
        return()
    endif()
    add_test(NAME internals.PlantedJointKindFailsTheBuildOf/${name}
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${CMAKE_CURRENT_BINARY_DIR}/planted
                "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>"
                "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>" ${PROJECT_SOURCE_DIR}/${source}
        COMMAND_EXPAND_LISTS)
    set_tests_properties(internals.PlantedJointKindFailsTheBuildOf/${name} PROPERTIES LABELS fast
        PASS_REGULAR_EXPRESSION "error: enumeration value [^ ]*planted[^ ]* not handled")
endfunction()

expect_planted_joint_to_fail(adapter thud_core adapter/model/joint_def.cpp)
expect_planted_joint_to_fail(native thud_native_engine native/engine/joint_solver.cpp)
foreach(engine box2d2 box2d3 chipmunk)
    expect_planted_joint_to_fail(${engine} thud_backend_${engine} backends/${engine}/joint.cpp)
endforeach()
