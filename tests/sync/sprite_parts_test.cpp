#include <random>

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

// Edits, turns and rewinds at random. Each replay must repeat what first followed its snapshot.
TEST_P(SpriteParts, AreTheSnapshotsAfterARestoreAndGoOnAsTheyDid) {
    World world = new_world();
    SpriteSync<TreeNode> sync{world};
    TreeNode hero;
    const BodyId body = sync.add(hero, swordsman());
    const auto play = [&](unsigned seed) {
        std::mt19937 random{seed};
        for (int frame = 0; frame < 4; ++frame) {
            const auto length = static_cast<float>(10 + random() % 3 * 20);
            const float facing = hero.scale.x < 0 ? -1 : 1;
            const Shape box = Shape::box({length, 4}).moved({facing * length, 3});
            std::vector<BodyPart> parts{{.name = "sword", .shape = box},
                                        {.shape = Shape::circle(5).moved({facing * 7, 0})},
                                        {.shape = box}};
            parts.erase(parts.begin(), parts.begin() + static_cast<int>(random() % 3));
            if (random() % 2 == 0) world.set_parts(body, parts);
            if (random() % 2 == 0) hero.scale.x = std::array{1.0F, -1.0F, 1.3F}[random() % 3];
            world.step();
        }
        return world.state_hash();
    };
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const Snapshot saved = world.snapshot();
        const Vec2 scale = hero.scale;
        const std::uint64_t before = world.state_hash();
        const std::uint64_t after = play(seed);
        hero.scale = scale;
        world.restore(saved);
        ASSERT_EQ(world.state_hash(), before) << seed;
        ASSERT_EQ(play(seed), after) << seed;
    }
}

}  // namespace
}  // namespace thud::test
