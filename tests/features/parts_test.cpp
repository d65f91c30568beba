#include <algorithm>
#include <string>
#include <vector>

#include <thud/thud.hpp>

#include "features/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(BodyParts);

using Lines = std::vector<std::string>;

BodyPart foot_sensor() {
    return {.name = "feet", .shape = Shape::box({16, 6}).moved({0, 16}), .sensor = true};
}

/// Such as "+/feet": a begin between a body's own shape and the other's feet.
Lines part_events_in(World& world, int steps) {
    Lines lines;
    for (int step = 0; step < steps; ++step) {
        world.step();
        for (const PartEvent& event : world.part_events())
            lines.push_back((event.began() ? "+" : "-") + event.part_a + "/" + event.part_b);
    }
    return lines;
}

TEST_P(BodyParts, ACoinIsNoGround) {
    World world = weightless_world();
    BodyDef def = crate_at({});
    def.parts = {foot_sensor()};
    const BodyId hero = world.create(def);
    world.create({.motion = Motion::fixed, .shape = Shape::circle(90), .sensor = true});
    EXPECT_THAT(part_events_in(world, 2), testing::Contains("+feet/"));
    EXPECT_TRUE(world.part_contacts(hero, "feet").empty());
}

TEST_P(BodyParts, AFootSensorChangesNothingAndTellsOfTheGround) {
    World plain = new_world();
    World world = new_world();
    BodyDef def = crate_at({0, resting_y});
    def.fixed_rotation = true;
    add_floor(plain);
    const BodyId twin = plain.create(def);
    const BodyId floor = add_floor(world);
    def.parts = {foot_sensor()};
    const BodyId hero = world.create(def);
    EXPECT_EQ(world.mass(hero), plain.mass(twin));

    run_steps(plain, 5);
    EXPECT_EQ(part_events_in(world, 5), Lines{"+/feet"});
    EXPECT_THAT(world.part_contacts(hero, "feet"), testing::ElementsAre(PartOfBody{floor, ""}));

    plain.apply_impulse(twin, {0, -500 * plain.mass(twin)});
    world.apply_impulse(hero, {0, -500 * plain.mass(twin)});
    run_steps(plain, 30);
    EXPECT_EQ(part_events_in(world, 30), Lines{"-/feet"});
    EXPECT_EQ(world.position(hero), plain.position(twin));
    EXPECT_TRUE(world.part_contacts(hero, "feet").empty());

    EXPECT_EQ(part_events_in(world, 60), Lines{"+/feet"});
    world.restore(snapshot_through_bytes(world));
    EXPECT_EQ(part_events_in(world, 2), Lines{});
    world.destroy(hero);
    EXPECT_EQ(part_events_in(world, 2), Lines{"-/feet"});
}

TEST_P(BodyParts, DensitiesGiveTheMassAndItsCentre) {
    World world = new_world();
    const BodyId hammer = world.create(
        {.shape = Shape::box({40, 5}),
         .parts = {{.name = "head", .shape = Shape::box({10, 10}).moved({25, 0}), .density = 8}}});
    EXPECT_FLOAT_EQ(world.mass(hammer), 200 + 800);
    EXPECT_THAT(world.center_of_mass(hammer), is_near({20, 0}, 1e-3F));

    world.set_density(hammer, 4);
    EXPECT_FLOAT_EQ(world.mass(hammer), 800 + 800);
    world.set_part_enabled(hammer, "head", false);
    EXPECT_FLOAT_EQ(world.mass(hammer), 800);
    EXPECT_FLOAT_EQ(world.bounds(hammer).max.x, 20);
}

TEST_P(BodyParts, EachHasItsOwnMaterialAndIsNamedInHits) {
    for (const float speed : {300.0F, 6000.0F}) {
        World world = new_world({.gravity = {0, 0}, .measure_contacts = true});
        const BodyId wall = world.create(
            {.motion = Motion::fixed,
             .parts = {{.name = "rubber",
                        .shape = Shape::box({20, 100}).moved({0, -50}),
                        .restitution = 0.8F},
                       {.name = "clay", .shape = Shape::box({20, 100}).moved({0, 50})}}});
        const auto throw_at = [&](float y) {
            return world.create(
                {.shape = Shape::circle(8), .position = {-40, y}, .velocity = {speed, 0}});
        };
        const BodyId high = throw_at(-50);
        const BodyId low = throw_at(50);
        Lines touched;
        world.on_part_event([&](const PartEvent& event) {
            if (event.began()) touched.push_back(event.part_a);
        });

        const std::vector<ContactHit> hits = hits_in(world, 12);
        EXPECT_NEAR(world.velocity(high).x, -0.8F * speed, tolerance().speed);
        EXPECT_NEAR(world.velocity(low).x, 0, tolerance().speed);
        ASSERT_EQ(hits.size(), 2U);
        for (const ContactHit& hit : hits) EXPECT_EQ(hit.part_a, hit.b == high ? "rubber" : "clay");
        EXPECT_THAT(touched, testing::UnorderedElementsAre("rubber", "clay"));
        EXPECT_EQ(world.part_at(wall, world.cast_ray({-100, -20}, {0, -20}).value_or(Hit{}).point),
                  "rubber");
    }
}

TEST_P(BodyParts, AnIcyPartSlidesAndARoughOneStops) {
    World world = new_world();
    add_floor(world);
    const auto sled = [&](float x, float friction) {
        return world.create({.position = {x, resting_y},
                             .velocity = {100, 0},
                             .parts = {{.shape = Shape::box({64, 32}), .friction = friction}}});
    };
    const BodyId icy = sled(0, 0);
    const BodyId rough = sled(-200, 0.6F);
    run_steps(world, 30);
    EXPECT_NEAR(world.velocity(icy).x, 100, tolerance().speed);
    EXPECT_NEAR(world.velocity(rough).x, 0, tolerance().speed);
}

TEST_P(BodyParts, OneThatIsFilteredOutPassesThroughAtAnySpeed) {
    for (const float speed : {0.0F, 9000.0F}) {
        World world = new_world();
        add_floor(world);
        const BodyId ghost_legs = world.create(
            {.shape = Shape::box({32, 32}),
             .position = {0, floor_top - 80},
             .velocity = {0, speed},
             .fixed_rotation = true,
             .parts = {{.name = "legs", .shape = Shape::box({40, 40}).moved({0, 36}), .mask = 2}}});
        EXPECT_EQ(part_events_in(world, 60), Lines{});
        EXPECT_NEAR(world.position(ghost_legs).y, resting_y, tolerance().rest);
        ASSERT_EQ(world.contacts().size(), 1U);
        EXPECT_LT(world.contacts()[0].depth, tolerance().rest);
    }
}

TEST_P(BodyParts, TheyCanBeAddedSwitchedAndRemovedWhileTheBodySleeps) {
    World world = new_world();
    add_floor(world);
    const BodyId stool =
        world.create({.shape = Shape::box({32, 32}),
                      .position = {0, resting_y - 20},
                      .parts = {{.name = "legs", .shape = Shape::box({32, 20}).moved({0, 26})}}});
    EXPECT_EQ(part_events_in(world, 60), Lines{"+/legs"});
    ASSERT_TRUE(world.asleep(stool));

    world.set_part_enabled(stool, "legs", false);
    world.add_part(stool, foot_sensor());
    EXPECT_EQ(part_events_in(world, 60), (Lines{"-/legs", "+/feet"}));
    EXPECT_NEAR(world.position(stool).y, resting_y, tolerance().rest);
    EXPECT_THAT(world.parts_overlapping(Shape::point(), {{0, floor_top + 1}}),
                testing::Contains(PartOfBody{stool, "feet"}));
    world.remove_part(stool, "feet");
    EXPECT_EQ(part_events_in(world, 1), Lines{"-/feet"});
}

TEST_P(BodyParts, SensorPartsMeetEachOtherAndWhatFliesThroughThem) {
    World world = weightless_world();
    const auto fighter = [&](float x, const std::string& name, float reach) {
        return world.create(
            {.motion = Motion::kinematic,
             .shape = Shape::circle(5),
             .position = {x, 0},
             .parts = {
                 {.name = name, .shape = Shape::box({10, 30}).moved({reach, 0}), .sensor = true}}});
    };
    fighter(0, "sword", 48);
    fighter(100, "shield", -48);
    EXPECT_EQ(part_events_in(world, 1), Lines{"+sword/shield"});
    EXPECT_TRUE(world.events().empty());

    world.create({.shape = Shape::circle(1), .position = {44, -80}, .velocity = {0, 9000}});
    EXPECT_EQ(part_events_in(world, 3), (Lines{"+sword/", "-sword/"}));
}

TEST_P(BodyParts, TheMembersOfATeamPassThroughEachOtherAndNothingElse) {
    World world = new_world();
    add_floor(world);
    const auto crate_of = [&](int team, float height) {
        BodyDef def = crate_at({0, resting_y - height});
        def.filter.team = team;
        return world.create(def);
    };
    const BodyId first = crate_of(1, 0);
    const BodyId second = crate_of(1, 34);
    const BodyId rival = crate_of(2, 68);
    run_steps(world, 60);
    EXPECT_NEAR(world.position(first).y, resting_y, tolerance().rest);
    EXPECT_NEAR(world.position(second).y, resting_y, tolerance().rest);
    EXPECT_NEAR(world.position(rival).y, resting_y - crate_size, tolerance().rest);
}

TEST_P(BodyParts, BadOnesAreRefusedAndChangeNothing) {
    World world = new_world();
    const BodyId hero = world.create({.shape = Shape::circle(8), .parts = {foot_sensor()}});
    const std::uint64_t before = world.state_hash();
    EXPECT_ERROR(world.add_part(hero, foot_sensor()), "two parts", "feet");
    EXPECT_ERROR(world.add_part(hero, {.name = "hat"}), "hat", "shape");
    EXPECT_ERROR(world.add_part(hero, {.shape = Shape::circle(1), .friction = -1}), "friction",
                 "-1");
    EXPECT_ERROR(world.remove_part(hero, "foot"), "'foot'", "'feet'");
    EXPECT_ERROR(world.set_part_enabled(hero, "", false), "no part");
    EXPECT_ERROR(world.part_contacts(hero, "hat"), "'hat'");
    EXPECT_EQ(world.state_hash(), before);
}

}  // namespace
}  // namespace thud::test
