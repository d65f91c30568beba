#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <thud/body.hpp>

namespace thud {

// GoogleTest finds these by their name.
void PrintTo(Vec2 v, std::ostream* out);                // NOLINT(*-identifier-naming)
void PrintTo(Angle angle, std::ostream* out);           // NOLINT(*-identifier-naming)
void PrintTo(const Pose& pose, std::ostream* out);      // NOLINT(*-identifier-naming)
void PrintTo(const Bounds& bounds, std::ostream* out);  // NOLINT(*-identifier-naming)
void PrintTo(BodyId body, std::ostream* out);           // NOLINT(*-identifier-naming)

}  // namespace thud

namespace thud::test {

/// Matches a vector whose x and y are each within `tolerance`. NaN matches nothing.
[[nodiscard]] testing::Matcher<Vec2> is_near(Vec2 expected, float tolerance);

/// Succeeds if `action` throws an `Error` whose message holds every one of `words`.
[[nodiscard]] testing::AssertionResult throws_error(const std::function<void()>& action,
                                                    const std::vector<std::string>& words = {});

}  // namespace thud::test

/// `EXPECT_ERROR(world.set_density(body, -1), "density", "-1")`
#define EXPECT_ERROR(expression, ...) \
    EXPECT_TRUE(::thud::test::throws_error([&] { static_cast<void>(expression); }, {__VA_ARGS__}))
