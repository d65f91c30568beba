#include "sync/node.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(SpriteParts);

Bounds bounds_of_part(const World& world, BodyId body, std::size_t place) {
    return world.definition(body).parts.at(place).shape.bounds(world.pose(body));
}

BodyDef swordsman() {
    return {
        .motion = Motion::kinematic,
        .parts = {{.name = "sword", .shape = Shape::box({20, 4}).moved({20, 0}), .sensor = true}}};
}

TEST_P(SpriteParts, LieFromThePicturesCentreAndFollowItsScaleAndMirror) {
    World world = new_world();
    SpriteSync<TreeNode> sync{world};
    TreeNode hero{.anchor = {0, 0}};
    const BodyId body = sync.add(hero, swordsman());
    expect_bounds(bounds_of_part(world, body, 0), {26, 14}, {46, 18});

    hero.flip.x = true;
    world.step();
    expect_bounds(bounds_of_part(world, body, 0), {-14, 14}, {6, 18});

    // One that is added through the world is in the body's own pixels, and follows from then on.
    world.add_part(body, {.name = "shield", .shape = Shape::box({4, 4}).moved({40, 16})});
    hero.flip.x = false;
    for (const float scale : {0.0F, 2.0F}) {
        hero.scale = {scale, scale};
        world.step();
    }
    expect_bounds(bounds_of_part(world, body, 0), {52, 28}, {92, 36});
    expect_bounds(bounds_of_part(world, body, 1), {-20, 28}, {-12, 36});
}

TEST_P(SpriteParts, FitTheSpriteAsItIsAfterARestore) {
    for (const bool put_back : {true, false}) {
        World world = new_world();
        SpriteSync<TreeNode> sync{world};
        TreeNode hero;
        const BodyId body = sync.add(hero, Fit::none, swordsman());
        const Snapshot saved = world.snapshot();
        hero.scale.x = -1;
        world.step();
        if (put_back) hero.scale.x = 1;
        world.restore(saved);
        world.step();
        const float side = put_back ? 20 : -20;
        expect_bounds(bounds_of_part(world, body, 0), {side - 10, -2}, {side + 10, 2});
    }
}

}  // namespace
}  // namespace thud::test
