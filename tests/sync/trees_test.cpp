#include <array>
#include <random>

#include <thud/pixel_mask.hpp>

#include "sync/node.hpp"

namespace thud::test {
namespace {

/// Its corners are pixels of a 64 px image, and it has no symmetry.
constexpr std::array<Vec2, 3> marker{{{20, 12}, {50, 20}, {28, 44}}};

void scramble(TreeNode& node, std::mt19937& random) {
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution<float>{low, high}(random);
    };
    const auto coin = [&] { return random() % 2 == 0; };
    const auto factor = [&] { return between(0.6F, 1.6F) * (coin() ? 1.0F : -1.0F); };
    node.position = {between(-100, 100), between(-100, 100)};
    node.anchor = {between(0, 1), between(0, 1)};
    node.degrees = between(-400, 400);
    node.scale = {factor(), factor()};
    node.flip = {coin(), coin()};
}

void expect_marker_lines_up(const World& world, BodyId body, const TreeNode& node) {
    const Convex piece = world.shape(body).pieces().at(0);
    std::vector<Vec2> corners;
    for (const Vec2 corner : piece.view().vertices) {
        corners.push_back(to_world(world.pose(body), corner));
    }
    for (const Vec2 pixel : marker) {
        EXPECT_THAT(corners, testing::Contains(is_near(node.drawn(pixel), 0.01F)));
    }
}

THUD_ON_EVERY_BACKEND(SpriteTrees);

TEST_P(SpriteTrees, AHitboxFollowsNegativeScaleAndFlipsWithoutDrift) {
    World world = weightless_world();
    TreeNode hero{.position = {200, 200}, .size = {64, 64}};
    SpriteSync<TreeNode> sync{world};
    const BodyId body = sync.add(hero, {.shape = Shape::box({20, 32}).moved({18, 0})});
    const auto expect_x = [&](float scale, bool flip, float low, float high) {
        hero.scale.x = scale;
        hero.flip.x = flip;
        world.step();
        expect_bounds(world.bounds(body), {low, 184}, {high, 216});
        EXPECT_EQ(hero.scale, (Vec2{scale, 1}));
    };
    expect_x(1, false, 208, 228);
    expect_x(-1, false, 172, 192);
    expect_x(-2, false, 144, 184);
    for (int toggle = 0; toggle < 500 && !HasFailure(); ++toggle) {
        expect_x(1, true, 172, 192);
        expect_x(1, false, 208, 228);
    }
}

TEST_P(SpriteTrees, ABodyIsInTheWorldAndItsSpriteInItsParent) {
    World world = weightless_world();
    const TreeNode parent{.position = {300, 200}, .degrees = 90, .scale = {2, 2}};
    TreeNode child{.position = {50, 0}, .size = {20, 10}, .parent = &parent};
    SpriteSync<TreeNode> sync{world};
    const BodyId body = sync.add(child);
    expect_bounds(world.bounds(body), {290, 280}, {310, 320});
    world.teleport(body, {300, 340});
    world.step();
    EXPECT_THAT(child.position, is_near({70, 0}, tolerance().query));
    EXPECT_NEAR(child.degrees, 0, 0.001);
}

TEST_P(SpriteTrees, AGivenShapeLinesUpInAnyTreeWheneverItWasBound) {
    std::mt19937 random{4};
    const Bounds trim{{16, 8}, {56, 46}};
    const Shape shape = Shape::polygon(marker).moved(-trim.center());
    for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
        World world = weightless_world();
        TreeNode root;
        TreeNode parent{.parent = &root};
        TreeNode node{.size = {64, 64}, .trim = trim, .parent = &parent};
        SpriteSync<TreeNode> early{world};
        SpriteSync<TreeNode> late{world};
        const BodyId body = early.add(node, {.motion = motion, .shape = shape});
        for (int round = 0; round < 60 && !HasFailure(); ++round) {
            SCOPED_TRACE(round);
            scramble(*std::array{&root, &parent, &node}.at(random() % 3), random);
            world.step();
            expect_marker_lines_up(world, body, node);

            const BodyId twin = late.add(node, {.motion = motion, .shape = shape});
            expect_marker_lines_up(world, twin, node);
            EXPECT_THAT(to_local(world.pose(body), to_world(world.pose(twin), Vec2{10, 0})),
                        is_near({10, 0}, tolerance().query));
            late.clear();

            world.teleport(body, {30, 40}, degrees(37 * round));
            world.step();
            expect_marker_lines_up(world, body, node);
            EXPECT_THAT(node.in_world({}), is_near({30, 40}, tolerance().query));
        }
    }
}

TEST_P(SpriteTrees, AMaskOfATrimmedFrameLinesUpPixelForPixel) {
    constexpr int side = 6;
    std::mt19937 random{9};
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side);
    for (std::uint8_t& byte : pixels) byte = static_cast<std::uint8_t>(random());
    const PixelMask mask = PixelMask::from_rgba(pixels, side, side);

    World world = weightless_world();
    const Vec2 corner{3, 9};
    TreeNode parent;
    TreeNode node{
        .size = {16, 16}, .trim = Bounds{corner, corner + Vec2{side, side}}, .parent = &parent};
    SpriteSync<TreeNode> sync{world};
    sync.add(node, {.motion = Motion::kinematic, .shape = mask});
    for (int round = 0; round < 20; ++round) {
        scramble(round % 2 == 0 ? node : parent, random);
        world.step();
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const int x = pixel % side;
            const int y = pixel / side;
            const Vec2 middle{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            ASSERT_EQ(!world.bodies_at(node.drawn(corner + middle)).empty(), mask.solid(x, y))
                << "round " << round << ", pixel " << pixel;
        }
    }

    for (const Vec2 scale : {Vec2{}, {0, 1}, {0.02F, -0.02F}}) {
        node.scale = scale;
        EXPECT_NO_THROW(world.step());
    }
}

TEST_P(SpriteTrees, AFitHugsATrimmedFrame) {
    World world = weightless_world();
    TreeNode node{.size = {64, 64}, .anchor = {0, 0}, .trim = Bounds{{4, 10}, {24, 64}}};
    SpriteSync<TreeNode> sync{world};
    const BodyId body = sync.add(node, {.motion = Motion::kinematic});
    expect_bounds(world.bounds(body), {4, 10}, {24, 64});
    node.flip.x = true;
    node.trim->min.y = 30;
    world.step();
    expect_bounds(world.bounds(body), {40, 30}, {60, 64});
}

TEST_P(SpriteTrees, ACrateLandsAndSleepsUnderAnyParent) {
    for (const Vec2 scale : {Vec2{2, 2}, {-1, 1}, {1.5F, 1}}) {
        World world = new_world();
        add_floor(world);
        const TreeNode layer{.position = {0, 300}, .degrees = 20, .scale = scale};
        TreeNode crate{.parent = &layer};
        SpriteSync<TreeNode> sync{world};
        const BodyId body = sync.add(crate);
        play(world, 6);
        float lowest = 0;
        for (const Vec2 corner : {Vec2{}, {32, 0}, {0, 32}, {32, 32}}) {
            lowest = std::max(lowest, crate.drawn(corner).y);
        }
        EXPECT_NEAR(lowest, floor_top, tolerance().rest);
        EXPECT_TRUE(world.asleep(body));
    }
}

TEST_P(SpriteTrees, ADynamicChildKeepsToItsOwnBodyUnderADynamicParent) {
    World world = weightless_world();
    TreeNode ship;
    TreeNode crate{.position = {0, 200}, .parent = &ship};
    TreeNode coin{.position = {0, 200}, .parent = &crate};
    SpriteSync<TreeNode> sync{world};
    sync.add(coin);
    sync.add(crate, {.velocity = {-30, 0}});
    sync.add(ship, {.velocity = {60, 0}, .spin = degrees(45)});
    run_seconds(world, 2);
    EXPECT_THAT(ship.in_world({}), is_near({120, 0}, tolerance().flight));
    EXPECT_THAT(crate.in_world({}), is_near({-60, 200}, tolerance().flight));
    EXPECT_THAT(coin.in_world({}), is_near({0, 400}, tolerance().flight));
}

TEST_P(SpriteTrees, AParentScaledToZeroGivesItsChildrenBack) {
    World world = new_world();
    add_floor(world);
    TreeNode layer{.position = {0, 100}};
    TreeNode crate{.position = {50, resting_y - 100}, .parent = &layer};
    SpriteSync<TreeNode> sync{world};
    const BodyId body = sync.add(crate);
    for (const Vec2 scale : {Vec2{1, 1}, {0, 0}, {1, 0}, {1, 1}}) {
        layer.scale = scale;
        play(world, 1);
    }
    EXPECT_THAT(crate.position, is_near({50, resting_y - 100}, tolerance().rest));
    EXPECT_THAT(world.position(body), is_near({50, resting_y}, tolerance().rest));
}

}  // namespace
}  // namespace thud::test
