#include <cmath>
#include <numbers>
#include <vector>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Contacts);

BodyId add_marker(World& world, const Shape& shape, Vec2 position, Angle angle = {}) {
    return world.create(
        {.motion = Motion::kinematic, .shape = shape, .position = position, .angle = angle});
}

struct Overlap {
    const char* name;
    Shape first;
    Shape second;
    /// Of the second shape from the first.
    Vec2 offset;
    Contact expected;
};

std::vector<Overlap> overlaps() {
    const Shape box = Shape::box({20, 20});
    const Shape circle = Shape::circle(10);
    const float half_diagonal = 10 * std::numbers::sqrt2_v<float>;
    return {
        {"circles", circle, circle, {9, 12}, {{4.5F, 6}, {0.6F, 0.8F}, 5}},
        {"faces", box, box, {18, 6}, {{9, 3}, {1, 0}, 2}},
        {"circle on a face", box, circle, {3, -18}, {{3, -9}, {0, -1}, 2}},
        {"circle on a corner", box, circle, {14.8F, 16.4F}, {{9.4F, 9.2F}, {0.6F, 0.8F}, 2}},
        {"centre inside a box", box, Shape::circle(2), {9, 0}, {{8.5F, 0}, {1, 0}, 3}},
        {"corner on a face",
         box,
         box.rotated(degrees(45)),
         {2, 8 + half_diagonal},
         {{2, 9}, {0, 1}, 2}},
        {"circle on a slant",
         Shape::polygon({{0, 0}, {40, 0}, {0, 30}}),
         circle,
         {24.8F, 21.4F},
         {{19.4F, 14.2F}, {0.6F, 0.8F}, 2}},
        {"circle on a capsule",
         Shape::capsule({-20, 0}, {20, 0}, 5),
         circle,
         {7, 13},
         {{7, 4}, {0, 1}, 2}},
    };
}

TEST_P(Contacts, PointNormalAndDepthMatchTheGeometryInEitherOrder) {
    const Pose frame{{300, -200}, degrees(70).rotation()};
    for (const Overlap& overlap : overlaps()) {
        for (const bool swapped : {false, true}) {
            SCOPED_TRACE(testing::Message() << overlap.name << (swapped ? ", swapped" : ""));
            World world = new_world();
            const BodyId a = add_marker(world, swapped ? overlap.second : overlap.first, {});
            const BodyId b = add_marker(world, swapped ? overlap.first : overlap.second, {});
            world.teleport(swapped ? b : a, frame.position, degrees(70));
            world.teleport(swapped ? a : b, to_world(frame, overlap.offset), degrees(70));
            world.detect();

            const std::vector<BodyContact> contacts = world.contacts();
            ASSERT_EQ(contacts.size(), 1U);
            const Contact& expected = overlap.expected;
            const Vec2 normal =
                rotate(frame.rotation, swapped ? -expected.normal : expected.normal);
            EXPECT_EQ(contacts[0].a, a);
            EXPECT_EQ(contacts[0].b, b);
            EXPECT_NEAR(contacts[0].depth, expected.depth, tolerance().query);
            EXPECT_THAT(contacts[0].normal, is_near(normal, 0.001F));
            // Anywhere between the two surfaces will do.
            const Vec2 miss = contacts[0].point - to_world(frame, expected.point);
            EXPECT_LE(std::abs(dot(miss, normal)), expected.depth / 2 + tolerance().query);
            EXPECT_NEAR(cross(miss, normal), 0, tolerance().query);
        }
    }
}

TEST_P(Contacts, MovingByTheDepthAlongTheNormalPartsTheShapes) {
    for (const Overlap& overlap : overlaps()) {
        SCOPED_TRACE(overlap.name);
        World world = new_world();
        add_marker(world, overlap.first, {});
        const BodyId second = add_marker(world, overlap.second, overlap.offset);
        world.detect();
        ASSERT_EQ(world.contacts().size(), 1U);
        const BodyContact contact = world.contacts()[0];
        world.teleport(second, overlap.offset + contact.normal * (contact.depth - 0.05F));
        world.detect();
        EXPECT_TRUE(world.events().empty());
        world.teleport(second, overlap.offset + contact.normal * (contact.depth + 0.05F));
        world.detect();
        EXPECT_EQ(count_ends(world.events()), 1);
    }
}

TEST_P(Contacts, ShapesThatOnlyTouchDoNotOverlap) {
    const std::vector<Shape> shapes{Shape::box({32, 32}), Shape::circle(16),
                                    Shape::capsule({0, -8}, {0, 8}, 16),
                                    Shape::polygon({{-16, 0}, {0, -9}, {16, 0}, {0, 9}})};
    for (const Shape& left : shapes) {
        for (const Shape& right : shapes) {
            World world = new_world();
            add_marker(world, left, {});
            const BodyId mover = add_marker(world, right, {32, 0});
            world.detect();
            EXPECT_TRUE(world.contacts().empty());
            world.teleport(mover, {31.9F, 0});
            world.detect();
            EXPECT_EQ(world.contacts().size(), 1U);
        }
    }
}

TEST_P(Contacts, DetectFindsThemWithoutMovingTimeOn) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y + 5}));
    EXPECT_TRUE(world.contacts().empty());
    world.detect();
    EXPECT_EQ(count_begins(world.events()), 1);
    EXPECT_EQ(world.step_count(), 0U);
    EXPECT_EQ(world.position(crate), (Vec2{0, resting_y + 5}));
    ASSERT_EQ(world.contacts().size(), 1U);
    EXPECT_NEAR(world.contacts()[0].depth, 5, tolerance().query);

    world.detect();
    EXPECT_TRUE(world.events().empty());
    EXPECT_EQ(run_seconds(world, 1).size(), 0U);
    world.teleport(crate, {0, 0});
    world.detect();
    EXPECT_EQ(count_ends(world.events()), 1);
}

TEST_P(Contacts, DetectEndsAPairThatPartedInTheLastStep) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    ASSERT_EQ(count_begins(run_steps(world, 10)), 1);
    world.set_velocity(crate, {0, -600});
    world.step();
    world.detect();
    EXPECT_TRUE(world.contacts().empty());
}

TEST_P(Contacts, AnOverlapLastsWhenABodyIsMovedAndThenLeftAlone) {
    World world = new_world();
    add_marker(world, Shape::circle(10), {});
    const BodyId mover = add_marker(world, Shape::circle(10), {15, 0});
    ASSERT_EQ(count_begins(run_steps(world, 2)), 1);
    world.teleport(mover, {14, 0});
    EXPECT_EQ(run_steps(world, 3).size(), 0U);
    EXPECT_EQ(world.contacts().size(), 1U);
}

TEST_P(Contacts, TheyAreMeasuredWhenAskedFor) {
    World world = new_world();
    add_marker(world, Shape::circle(10), {});
    const BodyId mover = add_marker(world, Shape::circle(10), {18, 0});
    world.detect();
    world.teleport(mover, {0, 15});
    ASSERT_EQ(world.contacts().size(), 1U);
    EXPECT_NEAR(world.contacts()[0].depth, 5, tolerance().query);
    EXPECT_THAT(world.contacts()[0].normal, is_near({0, 1}, 0.001F));
}

TEST_P(Contacts, ASleepingTowerKeepsThemSortedByBody) {
    World world = new_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 4);
    run_seconds(world, 3);
    ASSERT_TRUE(all_asleep(world, tower));
    const std::vector<BodyId> bodies = world.bodies();
    const std::vector<BodyContact> contacts = world.contacts();
    ASSERT_EQ(contacts.size(), 4U);
    for (std::size_t level = 0; level < contacts.size(); ++level) {
        const BodyContact& contact = contacts[level];
        EXPECT_EQ(contact.a, bodies[level]);
        EXPECT_EQ(contact.b, bodies[level + 1]);
        EXPECT_THAT(contact.normal, is_near({0, -1}, 0.01F));
        EXPECT_THAT(contact.point, is_near({0, floor_top - static_cast<float>(level) * crate_size},
                                           tolerance().tower));
        EXPECT_GE(contact.depth, 0);
        EXPECT_LT(contact.depth, tolerance().rest);
    }
    const std::vector<BodyContact> of_one = world.contacts(tower[1]);
    ASSERT_EQ(of_one.size(), 2U);
    EXPECT_EQ(of_one[0].a, tower[0]);
    EXPECT_EQ(of_one[1].b, tower[2]);
}

TEST_P(Contacts, EveryPairIsReportedExceptTwoSolidFixedBodies) {
    // Each of the three motions, first solid and then as a sensor.
    const auto def_of = [](int kind, float x) {
        return BodyDef{.motion = static_cast<Motion>(kind % 3),
                       .shape = Shape::box({32, 32}),
                       .position = {x, 0},
                       .sensor = kind >= 3};
    };
    const auto solid_fixed = [](const BodyDef& def) {
        return def.motion == Motion::fixed && !def.sensor;
    };
    for (int pair = 0; pair < 36; ++pair) {
        const BodyDef first = def_of(pair / 6, 0);
        const BodyDef second = def_of(pair % 6, 20);
        World world = weightless_world();
        world.create(first);
        world.create(second);
        EXPECT_EQ(count_begins(run_steps(world, 2)),
                  solid_fixed(first) && solid_fixed(second) ? 0 : 1)
            << "kinds " << pair / 6 << " and " << pair % 6;
    }
}

}  // namespace
}  // namespace thud::test
