#include <thud/raylib.hpp>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

struct DrawnPro {
    ::Rectangle dest{};
    float rotation = 0;
    ::Vector2 origin{};
    ::Rectangle source{};
};

THUD_ON_EVERY_BACKEND(RaylibBinding);

TEST_P(RaylibBinding, AHitboxFollowsTheOriginTheStretchTheFlipAndTheTurn) {
    World world = weightless_world();
    SpriteSync<DrawnPro, raylib::Traits<&DrawnPro::dest, &DrawnPro::rotation, &DrawnPro::origin,
                                        &DrawnPro::source>>
        sync{world};
    DrawnPro hero{{200, 100, 64, 128}, 90, {10, 20}, {0, 0, -32, 32}};
    // The right half of the source, which the flip draws on the left: from (-10, -20) to (22, 108).
    const BodyId body = sync.add(hero, {.shape = Shape::box({16, 32}).moved({8, 0})});
    expect_bounds(world.bounds(body), {92, 90}, {220, 122});
}

TEST_P(RaylibBinding, ARectangleFallsOntoTheFloor) {
    World world = new_world();
    add_floor(world);
    SpriteSync<::Rectangle> sync{world};
    ::Rectangle crate{10, 300, 20, 30};
    sync.add(crate);
    run_seconds(world, 2);
    EXPECT_NEAR(crate.y, floor_top - 30, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
