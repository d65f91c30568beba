#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <thud/world.hpp>

#include "support/tolerances.hpp"

namespace thud::test {

/// The names of the backends that are built in.
[[nodiscard]] std::vector<std::string> backend_names();

/// The fixture of a test that runs once on each backend. Its parameter is the backend's name.
class BackendTest : public testing::TestWithParam<std::string> {
protected:
    /// The default config, on the backend under test.
    [[nodiscard]] static Config config();
    /// A world on the backend under test, whichever one `settings` names.
    [[nodiscard]] static World new_world(Config settings = {});
    [[nodiscard]] static World weightless_world();
    [[nodiscard]] static const Tolerances& tolerance();
};

}  // namespace thud::test

// NOLINTBEGIN(bugprone-macro-parentheses): the name of a type cannot take them
/// Declares `Suite`, so that each `TEST_P(Suite, ...)` runs on every backend.
#define THUD_ON_EVERY_BACKEND(Suite)                                                        \
    using Suite = ::thud::test::BackendTest;                                                \
    INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(::thud::test::backend_names()), \
                             [](const auto& backend) { return backend.param; })
// NOLINTEND(bugprone-macro-parentheses)
