// Piles so deep that their own weight presses the lowest bodies into each other.

#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(DeepPile);

constexpr float ball_radius = 12;

void add_bin(World& world, float half_width) {
    const auto add_wall = [&](Vec2 size, Vec2 position) {
        world.create({.motion = Motion::fixed, .shape = Shape::box(size), .position = position});
    };
    add_wall({2 * half_width + 200, 100}, {0, 50});
    for (const float side : {-1.0F, 1.0F}) add_wall({100, 8000}, {side * (half_width + 50), -4000});
}

/// Slippery balls, which fall into a bin from up to 30 px a row.
std::vector<BodyId> pour_balls(World& world, int columns, int rows) {
    const float half_width = 13 * static_cast<float>(columns);
    add_bin(world, half_width);
    std::vector<BodyId> balls;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns - row % 2; ++column) {
            const Vec2 position{13 * static_cast<float>(1 + 2 * column + row % 2) - half_width,
                                -20 - 30 * static_cast<float>(row)};
            balls.push_back(world.create(
                {.shape = Shape::circle(ball_radius), .position = position, .friction = 0.1F}));
        }
    }
    return balls;
}

float deepest_overlap_in(const World& world) {
    return std::ranges::max(world.contacts(), {}, &BodyContact::depth).depth;
}

/// Looks ten times a second.
float deepest_overlap_during(World& world, int seconds) {
    float deepest = 0;
    for (int i = 0; i < 10 * seconds; ++i) {
        run_seconds(world, 0.1F);
        deepest = std::max(deepest, deepest_overlap_in(world));
    }
    return deepest;
}

TEST_P(DeepPile, DoesNotSinkIntoItself) {
    World world = new_world();
    pour_balls(world, 8, 70);
    run_seconds(world, 4);
    EXPECT_LT(deepest_overlap_in(world), ball_radius / 3);
}

// The world lifts many of them after they land, which is not the game putting them in overlap.
TEST_P(DeepPile, OfCapsulesSettlesAtThirtyStepsASecond) {
    World world = new_world({.steps_per_second = 30});
    const std::vector<BodyId> bodies = pour_balls(world, 14, 30);
    for (const BodyId body : bodies) {
        world.set_shape(body, Shape::capsule({-5, 0}, {5, 0}, 7));
        world.set_friction(body, 0.6F);
    }
    run_seconds(world, 8);
    EXPECT_LT(deepest_overlap_in(world), 5);
    for (const BodyId body : bodies) ASSERT_LT(length(world.velocity(body)), 20);
}

// Its weight presses its lowest bricks in quickly, which is not the game putting them in overlap.
TEST_P(DeepPile, OfBricksStandsAtThirtyStepsASecond) {
    World world = new_world({.steps_per_second = 30});
    add_bin(world, 1000);
    for (int row = 0; row < 30; ++row) {
        for (int column = 0; column < 12 - row % 2; ++column) {
            const Vec2 place{static_cast<float>(2 * column + row % 2), static_cast<float>(row)};
            world.create({.shape = Shape::box({40, 20}),
                          .position = {20.25F * place.x, -10 - 20 * place.y}});
        }
    }
    EXPECT_LT(deepest_overlap_during(world, 3), 2);
}

// Each row is 16 px too long, and only the top ones have room beside them.
TEST_P(DeepPile, ThatIsTooWideForItsBinSharesTheOverlap) {
    World world = new_world();
    add_bin(world, 160);
    for (int row = 0; row < 15; ++row) {
        for (int column = 0; column < 14; ++column) {
            const Vec2 place{static_cast<float>(column) - 6.5F, -static_cast<float>(row)};
            const float jitter = static_cast<float>((3 * row + 7 * column) % 10) / 10;
            world.create(
                {.shape = Shape::box({24, 24}), .position = place * 20 + Vec2{jitter, -12}});
        }
    }
    run_seconds(world, 0.5);
    EXPECT_LT(deepest_overlap_during(world, 3), 8);
}

// The first two are small enough for finer substeps, and the others are not.
TEST(DeepPileOnNative, FallsAsleep) {
    for (const auto& [columns, rows] : {std::pair{8, 30}, {14, 30}, {12, 55}, {16, 90}}) {
        World world = make_world({.backend = "native"});
        const std::vector<BodyId> balls = pour_balls(world, columns, rows);
        run_seconds(world, 8);
        EXPECT_TRUE(world.asleep(balls.front())) << columns << " by " << rows;
        EXPECT_LT(deepest_overlap_in(world), ball_radius / 4) << columns << " by " << rows;
    }
}

// It is too large for finer substeps in a sixtieth of a second, but not in a thirtieth.
TEST(DeepPileOnNative, IsAsSolidAtThirtyStepsASecondAsAtSixty) {
    const auto depth_at = [](double rate) {
        World world = make_world({.backend = "native", .steps_per_second = rate});
        pour_balls(world, 20, 45);
        run_seconds(world, 5);
        return deepest_overlap_in(world);
    };
    EXPECT_LT(depth_at(30), 1.5F * depth_at(60));
}

TEST(DeepPileOnNative, ComesToRestUnderAHeavyBlockAtThirtyStepsASecond) {
    for (const int rows : {32, 36, 40}) {
        World world = make_world({.backend = "native", .steps_per_second = 30});
        pour_balls(world, 13, rows);
        run_seconds(world, 4);
        const BodyId block =
            world.create({.shape = Shape::box({120, 80}), .position = {0, -1200}, .density = 20});
        run_seconds(world, 12);
        EXPECT_LT(length(world.velocity(block)), 0.5F) << rows;
        EXPECT_LT(deepest_overlap_in(world), ball_radius / 4) << rows;
    }
}

}  // namespace
}  // namespace thud::test
