#include <random>

#include <thud/backend/detector.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Drag);

constexpr float deepest_allowed = 0.5F;

BodyDef box_with_corner_at(Vec2 corner) {
    return {.shape = Shape::box({40, 40}).anchored({0, 0}),
            .position = corner,
            .friction = 5,
            .fixed_rotation = true};
}

BodyId add_wall(World& world) {
    return world.create({.motion = Motion::fixed,
                         .shape = Shape::box({4, 400}),
                         .position = {202, 200},
                         .friction = 5});
}

// By geometry rather than by contacts, which could miss an overlap.
float depth_of(const World& world, BodyId body) {
    float deepest = 0;
    for (const BodyId other : world.bodies()) {
        if (other == body) continue;
        for (const Convex& mine : world.shape(body).pieces()) {
            for (const Convex& theirs : world.shape(other).pieces()) {
                const auto found = native_separation(
                    mine.view(), theirs.view(), to_local(world.pose(body), world.pose(other)), 0);
                if (found) deepest = std::max(deepest, -found->gap);
            }
        }
    }
    return deepest;
}

void hold(World& world, BodyId body, Vec2 pointer, int steps) {
    world.drag(body, pointer);
    for (int step = 0; step < steps; ++step) {
        world.step();
        ASSERT_LT(depth_of(world, body), deepest_allowed) << "step " << world.step_count();
    }
}

TEST_P(Drag, StopsAtAThinWallAndSlidesAlongItWhateverTheFriction) {
    World world = weightless_world();
    add_wall(world);
    const BodyId box = world.create(box_with_corner_at({100, 100}));
    int begins = 0;
    world.on_begin(1, 1, [&](const ContactEvent&) { ++begins; });
    world.grab(box, {120, 120});
    hold(world, box, {500, 120}, 120);
    EXPECT_THAT(world.position(box), is_near({160, 100}, tolerance().query));
    hold(world, box, {500, 300}, 60);
    EXPECT_THAT(world.position(box), is_near({160, 280}, tolerance().query));
    world.release(box);
    run_seconds(world, 1);
    EXPECT_THAT(world.position(box), is_near({160, 280}, tolerance().rest));
    EXPECT_EQ(begins, 1);
}

TEST_P(Drag, PushesAnotherBoxToTheWallOrIsBlockedByIt) {
    for (const auto& [mode, stop] :
         {std::pair{DragMode::push, 120.0F}, {DragMode::block, 110.0F}}) {
        World world = weightless_world();
        add_wall(world);
        const BodyId box = world.create(box_with_corner_at({100, 100}));
        const BodyId other = world.create(box_with_corner_at({150, 100}));
        world.grab(box, {120, 120}, mode);
        hold(world, box, {500, 120}, 120);
        EXPECT_THAT(world.position(box), is_near({stop, 100}, tolerance().rest));
        EXPECT_THAT(world.position(other), is_near({stop + 40, 100}, tolerance().rest));
    }
}

TEST_P(Drag, PacksARowOfCratesAgainstAWallWithoutCrushingThem) {
    World world = new_world();
    add_floor(world);
    world.create({.motion = Motion::fixed, .shape = Shape::box({2, 200}), .position = {501, 300}});
    std::vector<BodyId> row;
    for (int i = 0; i < 5; ++i)
        row.push_back(world.create(crate_at({100 + 50 * static_cast<float>(i), resting_y})));
    run_seconds(world, 1);
    world.grab(row[0], world.position(row[0]));
    for (int step = 0; step < 300; ++step)
        hold(world, row[0], {100 + static_cast<float>(step) * 100 / 60, resting_y + 5}, 1);
    for (std::size_t i = 0; i < row.size(); ++i) {
        EXPECT_THAT(world.position(row[i]),
                    is_near({356 + 32 * static_cast<float>(i), resting_y}, tolerance().rest));
    }
}

TEST_P(Drag, CarriesAStackAndHoldsItUpAgainstGravity) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 3);
    run_seconds(world, 1);
    world.grab(tower[0], {0, resting_y});
    for (int step = 1; step <= 50; ++step)
        hold(world, tower[0], {4 * static_cast<float>(step), resting_y - static_cast<float>(step)},
             1);
    hold(world, tower[0], {200, resting_y - 50}, 60);
    EXPECT_THAT(world.position(tower[2]), is_near({200, resting_y - 50 - 64}, tolerance().tower));

    world.release(tower[0]);
    run_seconds(world, 3);
    EXPECT_NEAR(world.position(tower[2]).y, resting_y - 64, tolerance().tower);
}

TEST_P(Drag, ThrowsAtThePointersSpeedOrDrops) {
    for (const auto& [release, speed] :
         {std::pair{Release::thrown, 300.0F}, {Release::dropped, 0.0F}}) {
        World world = weightless_world();
        const BodyId box = world.create(crate_at({0, 0}));
        const float mass = world.mass(box);
        world.grab(box, {3, 4});
        for (int step = 1; step <= 10; ++step)
            hold(world, box, {3 + 5 * static_cast<float>(step), 4}, 1);
        world.release(box, release);
        run_seconds(world, 1);
        EXPECT_THAT(world.position(box), is_near({50 + speed, 0}, tolerance().flight));
        EXPECT_EQ(world.mass(box), mass);
    }
}

TEST_P(Drag, NeverSinksOrEscapesHoweverThePointerJumps) {
    std::mt19937 random(4);
    const auto number = [&](float reach) {
        return reach * (static_cast<float>(random() % 2001) / 1000 - 1);
    };
    const std::array shapes{Shape::box({40, 30}), Shape::circle(15),
                            Shape::polygon({{-20, 12}, {20, 12}, {4, -16}})};
    for (std::size_t round = 0; round < 6; ++round) {
        World world = weightless_world();
        world.create(
            {.motion = Motion::fixed,
             .shape = Shape::chain({{-200, -150}, {200, -150}, {260, 150}, {-200, 150}}, true)});
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({90, 2}),
                      .position = {0, 90},
                      .angle = degrees(25)});
        std::vector<BodyId> bodies;
        for (std::size_t i = 0; i < 7; ++i) {
            bodies.push_back(
                world.create({.shape = shapes[(i + round) % 3],
                              .position = {static_cast<float>(i) * 55 - 165, number(30)},
                              .angle = degrees(number(180))}));
        }
        world.grab(bodies[3], world.position(bodies[3]),
                   round < 4 ? DragMode::push : DragMode::block);
        for (int jump = 0; jump < 40 && !HasFailure(); ++jump)
            hold(world, bodies[3], {number(600), number(600)}, 3);
        for (const BodyId body : bodies)
            EXPECT_TRUE(contains(Bounds{{-200, -150}, {260, 150}}, grown(world.bounds(body), -2)));
    }
}

TEST_P(Drag, SwingsAHingedDoorWithoutTearingItOff) {
    World world = weightless_world();
    const BodyId door = world.create({.shape = Shape::box({100, 10}), .position = {50, 0}});
    world.create_joint(JointDef::hinge(door, {}, {0, 0}));
    world.grab(door, {90, 0});
    hold(world, door, {0, 900}, 240);
    EXPECT_THAT(world.position(door), is_near({0, 50}, tolerance().tower));
    world.release(door, Release::dropped);

    const BodyId box = world.create(crate_at({60, 70}));
    world.grab(box, {60, 70});
    world.drag(box, {-200, 70});
    run_seconds(world, 1);
    EXPECT_THAT(world.position(box), is_near({-200, 70}, tolerance().rest));
    EXPECT_NEAR(length(world.position(door)), 50, tolerance().rest);
}

TEST_P(Drag, PassesUpThroughAOneWayPlatformAndNotDown) {
    World world = new_world();
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({200, 8}),
                  .position = {0, 4},
                  .one_way = true});
    const BodyId box = world.create(crate_at({0, 100}));
    world.grab(box, {0, 100});
    hold(world, box, {0, -100}, 2);
    EXPECT_EQ(world.position(box).y, -100);
    hold(world, box, {0, 100}, 2);
    EXPECT_NEAR(world.position(box).y, -16, tolerance().query);
}

TEST_P(Drag, RefusesWhatCannotBeHeldAndLetsGoOfWhatIsGone) {
    World world = new_world();
    EXPECT_ERROR(world.grab(add_floor(world), {}), "fixed");
    const BodyId box = world.create(crate_at({0, 0}));
    EXPECT_ERROR(world.drag(box, {}), "grab");
    world.grab(box, {});
    world.set_enabled(box, false);
    EXPECT_FALSE(world.held(box));
    EXPECT_ERROR(world.grab(box, {}), "disabled");
    world.set_enabled(box, true);
    world.grab(box, {});
    world.destroy(box);
    EXPECT_ERROR(world.drag(box, {}), "stale");

    const BodyId heir = world.create(crate_at({0, 0}));
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(heir).y, resting_y, tolerance().rest);
}

TEST_P(Drag, MovesAKinematicBodySolidlyInAWorldWithNoPhysics) {
    World world = new_world();
    add_wall(world);
    BodyDef def = box_with_corner_at({100, 100});
    def.motion = Motion::kinematic;
    const BodyId box = world.create(def);
    world.grab(box, {100, 100});
    hold(world, box, {500, 150}, 2);
    world.release(box);
    run_seconds(world, 1);
    EXPECT_THAT(world.position(box), is_near({160, 150}, tolerance().query));
}

}  // namespace
}  // namespace thud::test
