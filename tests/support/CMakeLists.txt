add_library(thud_test_support STATIC
    every_backend.cpp invariants.cpp matchers.cpp random_calls.cpp random_edits.cpp scenes.cpp
    tolerances.cpp)
thud_configure_test_target(thud_test_support)
target_include_directories(thud_test_support PRIVATE ${PROJECT_SOURCE_DIR}/adapter)

# Shared by every suite. clang-tidy cannot read GCC's precompiled headers, so configure its build
# directory with -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON.
target_precompile_headers(thud_test_support PRIVATE
    <gmock/gmock.h> <gtest/gtest.h>
    <algorithm> <cmath> <filesystem> <fstream> <functional> <numbers> <random> <span>)
