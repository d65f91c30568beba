#include <stdexcept>
#include <thread>

#include "c/calls.hpp"

namespace thud::test {
namespace {

THUD_IN_C_ON_EVERY_BACKEND(CErrors);

TEST_P(CErrors, NameTheFunctionAndTheCauseAndChangeNothing) {
    const ThudBody body = add(THUD_DYNAMIC, thud_circle(5), {});
    const auto before = get<std::uint64_t>(thud_state_hash, world);
    FAILS(thud_set_density(world, body, -1), THUD_ERROR_REFUSED,
          "thud_set_density: a dynamic body's density");
    FAILS(thud_set_motion(world, body, 256), THUD_ERROR_REFUSED, "motion must be one of");
    FAILS(thud_set_shape(world, body, thud_circle(-1)), THUD_ERROR_REFUSED, "radius");
    FAILS(thud_switch_backend(world, "nativ"), THUD_ERROR_REFUSED, "unknown backend");
    FAILS(thud_wake(world, {}), THUD_ERROR_NULL, "the body is null");
    FAILS(thud_step({}), THUD_ERROR_NULL, "the world is null");
    FAILS(thud_step({0xFFFFFFF0, 7}), THUD_ERROR_STALE, "the world is stale");
    const ThudBodyDef zeroed{};
    FAILS(thud_create_body(world, &zeroed, nullptr), THUD_ERROR_REFUSED, "thud_default_body()");
    ThudExplosionDef blast = thud_default_explosion();
    blast.center = {20, 0};
    blast.impulse = 1000;
    std::size_t count = 0;
    FAILS(thud_explode(world, &blast, nullptr, &count), THUD_ERROR_NULL, "list");
    EXPECT_EQ(get<std::uint64_t>(thud_state_hash, world), before);
}

TEST_P(CErrors, AHandlerCannotStepOrDestroyItsWorldAndWhatItThrowsStopsAtTheCall) {
    const auto meddle = [](void* context) {
        const ThudWorld own = *static_cast<ThudWorld*>(context);
        FAILS(thud_destroy_world(own), THUD_ERROR_REFUSED, "callbacks");
        EXPECT_EQ(thud_step(own), THUD_ERROR_REFUSED);
        throw std::logic_error("from the game");
    };
    OK(thud_on_step(world, meddle, &world, nullptr));
    FAILS(thud_step(world), THUD_ERROR_OTHER, "thud_step: from the game");
    EXPECT_EQ(get<std::uint64_t>(thud_step_count, world), 1U);
}

TEST(CThreads, EachHasItsOwnErrorsAndWorlds) {
    const auto play = [] {
        EXPECT_STREQ(thud_last_error(), "");
        int failures = 0;
        thud_on_error([](ThudStatus, const char*, void* count) { ++*static_cast<int*>(count); },
                      &failures);
        // More than one block of the table holds.
        std::vector<ThudShape> shapes;
        for (int i = 0; i < 1500; ++i)
            shapes.push_back(get<ThudShape>(thud_shape_anchored,
                                            thud_box(static_cast<float>(i + 1), 1), ThudVec2{}));
        for (int i = 0; i < 1500; ++i) {
            EXPECT_EQ(get<float>(thud_shape_area, shapes[i]), static_cast<float>(i + 1));
            OK(thud_shape_destroy(shapes[i]));
        }
        const auto world = get<ThudWorld>(thud_create_world, nullptr);
        OK(thud_destroy_world(world));
        EXPECT_EQ(thud_step(world), THUD_ERROR_STALE);
        EXPECT_EQ(failures, 1);
    };
    std::thread first{play};
    std::thread second{play};
    first.join();
    second.join();
}

}  // namespace
}  // namespace thud::test
