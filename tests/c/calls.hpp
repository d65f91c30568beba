#pragma once

#include <span>

#include <thud/thud.h>

#include "support/support.hpp"

/// `OK(thud_step(world))`
#define OK(call) EXPECT_EQ(call, THUD_OK) << thud_last_error()
/// The call gives `status`, and a message that holds `words`.
#define FAILS(call, status, words) \
    EXPECT_EQ(call, status);       \
    EXPECT_THAT(thud_last_error(), testing::HasSubstr(words))

namespace thud::test {

/// The result of a C function: `get<ThudVec2>(thud_position, world, body)`.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
    Result result{};
    OK(function(arguments..., &result));
    return result;
}

/// The same for a list.
template <class Item, class Function, class... Arguments>
std::span<const Item> list(Function function, Arguments... arguments) {
    const Item* items = nullptr;
    std::size_t count = 0;
    OK(function(arguments..., &items, &count));
    return {items, count};
}

inline Vec2 vec(ThudVec2 v) {
    return {v.x, v.y};
}
inline BodyId id(ThudBody body) {
    return {body.index, body.generation};
}

/// A world on each backend, which measures contacts.
class CWorldTest : public BackendTest {
protected:
    void SetUp() override {
        ThudConfig settings = thud_default_config();
        settings.backend = GetParam().c_str();
        settings.measure_contacts = true;
        ASSERT_EQ(thud_create_world(&settings, &world), THUD_OK) << thud_last_error();
    }
    void TearDown() override { OK(thud_destroy_world(world)); }

    [[nodiscard]] ThudBody add(std::int32_t motion, ThudShape shape, ThudVec2 position) const {
        ThudBodyDef def = thud_default_body();
        def.motion = motion;
        def.shape = shape;
        def.position = position;
        return get<ThudBody>(thud_create_body, world, &def);
    }
    /// Its top is at y = 0.
    [[nodiscard]] ThudBody add_floor() const {
        return add(THUD_FIXED, thud_box(2000, 20), {0, 10});
    }
    [[nodiscard]] Vec2 position(ThudBody body) const {
        return vec(get<ThudVec2>(thud_position, world, body));
    }
    void run(int steps) const {
        for (int step = 0; step < steps; ++step) OK(thud_step(world));
    }

    ThudWorld world{};
};

}  // namespace thud::test

// NOLINTBEGIN(bugprone-macro-parentheses): the name of a type cannot take them
#define THUD_IN_C_ON_EVERY_BACKEND(Suite)                                                   \
    using Suite = ::thud::test::CWorldTest;                                                 \
    INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(::thud::test::backend_names()), \
                             [](const auto& backend) { return backend.param; })
// NOLINTEND(bugprone-macro-parentheses)
