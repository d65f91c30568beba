#include <cstddef>
#include <vector>

#include <thud/sprite_sync.hpp>

#include "conformance/allocation_count.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Allocation);

TEST_P(Allocation, AWarmedUpStepMakesNone) {
    for (const bool sleep : {false, true}) {
        const std::size_t at_start = allocation_count();
        World world = new_world({.sleep = sleep});
        add_floor(world);
        for (const float x : {0.0F, 40.0F, 80.0F}) add_tower(world, 4, {x, floor_top});
        const BodyId jumper = world.create(ball_at({-100, floor_top - 8}));
        const BodyId scanner =
            world.create({.motion = Motion::kinematic, .shape = Shape::circle(20), .sensor = true});
        for (const JointKind kind : {JointKind::hinge, JointKind::spring}) {
            const BodyId bob = world.create(ball_at({kind == JointKind::hinge ? 500.0F : 900, 0}));
            const Vec2 pivot = world.position(bob) + Vec2{50, 0};
            world.create_joint({.kind = kind,
                                .body = bob,
                                .anchor = pivot,
                                .base_anchor = pivot,
                                .break_force = 1e9F});
        }
        ASSERT_GT(allocation_count(), at_start);

        // In each lap, contacts begin and end, and the jumper wakes and falls asleep.
        const auto run_lap = [&] {
            int begins = 0;
            world.set_velocity(jumper, {0, -200});
            for (int step = 0; step < 90; ++step) {
                world.move_to(scanner, {static_cast<float>(3 * step - 60), floor_top - 50});
                world.advance(world.step_seconds());
                begins += count_begins(world.events());
            }
            return begins;
        };
        for (int lap = 0; lap < 3; ++lap) run_lap();
        const std::size_t warmed_up = allocation_count();
        const int begins = run_lap() + run_lap();
        EXPECT_EQ(allocation_count() - warmed_up, 0U) << "sleep " << sleep;
        EXPECT_GT(begins, 10);
    }
}

struct Midge {
    Vec2 position{};
};

struct MidgeTraits {
    static Vec2 position(const Midge& midge) { return midge.position; }
    static void set_position(Midge& midge, Vec2 position) { midge.position = position; }
    static Vec2 size(const Midge& /*midge*/) { return {12, 12}; }
};

TEST_P(Allocation, AWarmedUpFrameOfASwarmMakesNone) {
    World world = new_world();
    std::vector<Midge> midges(300);
    SpriteSync<Midge, MidgeTraits> sync{world};
    for (int i = 0; i < std::ssize(midges); ++i) {
        midges[i].position = {static_cast<float>(i * 37 % 500), static_cast<float>(i * 91 % 401)};
        sync.add(midges[i], Fit::rectangle, {.motion = Motion::kinematic});
    }
    const auto fly_out_and_back = [&] {
        int begins = 0;
        for (int frame = 0; frame < 40; ++frame) {
            for (int i = 0; i < std::ssize(midges); ++i) {
                const Vec2 stride{static_cast<float>(i % 5 - 2), static_cast<float>(i % 3 - 1)};
                midges[i].position += frame < 20 ? stride : -stride;
            }
            world.advance(world.step_seconds());
            begins += count_begins(world.events());
        }
        return begins;
    };
    for (int lap = 0; lap < 3; ++lap) fly_out_and_back();
    const std::size_t warmed_up = allocation_count();
    const int begins = fly_out_and_back();
    EXPECT_EQ(allocation_count() - warmed_up, 0U);
    EXPECT_GT(begins, 100);
}

// Only the calling thread is counted. It leads the step, and takes its share of each loop.
TEST(NativeAllocation, AWarmedUpStepOnTwoThreadsMakesNone) {
    World world = make_world({.backend = "native", .sleep = false, .threads = 2});
    add_floor(world);
    for (int tower = -40; tower < 40; ++tower) {
        add_tower(world, 5, {static_cast<float>(tower) * 40, floor_top});
    }
    run_steps(world, 30);
    const std::size_t warmed_up = allocation_count();
    for (int step = 0; step < 30; ++step) world.step();
    EXPECT_EQ(allocation_count() - warmed_up, 0U);
}

TEST_P(Allocation, AWorldThatIsEditedButNotSteppedStopsGrowing) {
    for (const bool paused : {false, true}) {
        World world = new_world();
        const BodyId wall = world.create({.motion = Motion::fixed, .shape = Shape::box({20, 90})});
        world.create(ball_at({0, 0}));
        const auto run_frames = [&](int count) {
            for (int frame = 0; frame < count; ++frame) {
                world.teleport(wall, {frame % 2 == 0 ? 300.0F : 600.0F, 0});
                if (paused) {
                    world.advance(0);
                } else {
                    world.detect();
                }
            }
        };
        run_frames(200);
        const std::size_t warmed_up = allocation_count();
        run_frames(2000);
        EXPECT_EQ(allocation_count() - warmed_up, 0U) << "paused " << paused;
    }
}

TEST_P(Allocation, NorDoWarmedUpCasts) {
    World world = new_world();
    add_floor(world);
    add_tower(world, 3);
    world.create(
        {.motion = Motion::fixed, .shape = Shape::chain({{50, 300}, {100, 350}, {150, 300}})});
    const std::array rays{Ray{{-100, 380}, {100, 380}}, Ray{{0, 380}, {0, 0}},
                          Ray{{100, 0}, {100, 500}}};
    const Shape box = Shape::box({8, 8});
    std::array<std::optional<Hit>, 3> hits;
    const auto cast = [&] {
        world.cast_shapes(box, rays, hits);
        world.cast_rays(rays, hits);
    };
    for (int i = 0; i < 30; ++i) cast();
    const std::size_t before = allocation_count();
    cast();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_TRUE(hits[0] && hits[1] && hits[2]);
}

}  // namespace
}  // namespace thud::test
