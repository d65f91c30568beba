add_library(thud_test_support STATIC
    every_backend.cpp invariants.cpp matchers.cpp random_calls.cpp scenes.cpp tolerances.cpp)
thud_configure_test_target(thud_test_support)

# Shared by every suite. clang-tidy cannot read GCC's precompiled headers, so configure its build
# directory with -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON.
target_precompile_headers(thud_test_support PRIVATE
    <gmock/gmock.h> <gtest/gtest.h>
    <algorithm> <cmath> <filesystem> <fstream> <functional> <numbers> <random> <span>)
