#include <algorithm>
#include <cmath>
#include <vector>

#include <thud/thud.hpp>

#include "features/rigs.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Hits);

const Config measuring{.measure_contacts = true};
const Config weightless{.gravity = {0, 0}, .measure_contacts = true};

BodyDef wall_at(float x) {
    return {.motion = Motion::fixed, .shape = Shape::box({20, 400}), .position = {x + 10, 0}};
}

/// A floor at `floor_top`, and a wall that begins at x = 160.
BodyId add_corner(World& world) {
    std::vector<std::string> rows(8, ".....#");
    rows.emplace_back("######");
    return world.create({.motion = Motion::fixed,
                         .shape = TileGrid::from_rows(rows, {32, 32}),
                         .position = {0, floor_top - 8 * 32}});
}

TEST_P(Hits, TheImpulseIsTheChangeOfMomentumWhereverInAStepItFalls) {
    for (const float speed : {80.0F, 250.0F, 600.0F, 5000.0F}) {
        for (const float restitution : {0.0F, 0.5F}) {
            for (int eighth = 0; eighth < 8; ++eighth) {
                SCOPED_TRACE(testing::Message()
                             << speed << " px/s, e " << restitution << ", " << eighth);
                World world = new_world(weightless);
                const BodyId wall = world.create(wall_at(0));
                const float gap = speed / 60 * (2 + static_cast<float>(eighth) / 8);
                const BodyId ball = world.create({.shape = Shape::circle(8),
                                                  .position = {-8 - gap, 0},
                                                  .velocity = {speed, 0},
                                                  .restitution = restitution});

                const std::vector<ContactHit> hits = hits_in(world, 8);
                ASSERT_EQ(hits.size(), 1U);
                const ContactHit& hit = hits.front();
                const float change = world.mass(ball) * (speed - world.velocity(ball).x);
                EXPECT_NEAR(hit.impulse / change, 1, 0.05);
                EXPECT_EQ(hit.a, wall);
                EXPECT_NEAR(hit.speed, speed, tolerance().speed);
                EXPECT_THAT(hit.velocity_b, is_near({speed, 0}, tolerance().speed));
                EXPECT_THAT(hit.normal, is_near({-1, 0}, 1e-3F));
                EXPECT_THAT(hit.point, is_near({0, 0}, 2));
            }
        }
    }
}

TEST_P(Hits, TwoLooseBodiesGiveBothVelocitiesFromBefore) {
    World world = new_world(weightless);
    const BodyId light = world.create({.shape = Shape::box({20, 20}), .velocity = {300, 0}});
    world.create(
        {.shape = Shape::box({20, 20}), .position = {53, 0}, .velocity = {-100, 0}, .density = 3});
    std::vector<ContactHit> handled;
    world.on_hit([&](const ContactHit& hit) { handled.push_back(hit); });
    run_steps(world, 12);

    ASSERT_EQ(handled.size(), 1U);
    EXPECT_THAT(handled[0].velocity_a, is_near({300, 0}, tolerance().speed));
    EXPECT_THAT(handled[0].velocity_b, is_near({-100, 0}, tolerance().speed));
    EXPECT_NEAR(handled[0].impulse / (300 * world.mass(light)), 1, 0.05);
}

TEST_P(Hits, APlankThatTopplesHitsTheFloorThatItAlreadyTouches) {
    World world = new_world(measuring);
    add_floor(world);
    const BodyId plank =
        world.create({.shape = Shape::box({12, 200}), .position = {0, floor_top - 100}});
    world.apply_impulse(plank, {40 * world.mass(plank), 0}, {0, floor_top - 150});

    float tip_speed = 0;
    ContactHit slap;
    for (int step = 0; step < 150; ++step) {
        tip_speed = std::max(
            tip_speed, world.velocity_at(plank, to_world(world.pose(plank), Vec2{6, -100})).y);
        for (const ContactHit& hit : hits_in(world, 1)) slap = hit.speed > slap.speed ? hit : slap;
    }
    // In its last step the tip gains up to one and a half times what a falling body would.
    EXPECT_GT(tip_speed, 600);
    EXPECT_NEAR(slap.speed, tip_speed, 1.5F * default_gravity / 60);
    EXPECT_GT(slap.point.x, 150);
}

TEST_P(Hits, EachSideOfALevelsCornerIsHitAndNamesItsCell) {
    World world = new_world(measuring);
    add_corner(world);
    const BodyId ball = world.create({.shape = Shape::circle(8),
                                      .position = {20, floor_top - 8},
                                      .velocity = {600, 0},
                                      .friction = 0});
    std::vector<ContactHit> hits = hits_in(world, 30);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_THAT(hits[0].normal, is_near({-1, 0}, 0.01F));
    EXPECT_NEAR(hits[0].impulse / (600 * world.mass(ball)), 1, 0.05);
    EXPECT_EQ(hits[0].cell_a, (Cell{5, 7}));

    world.destroy(ball);
    world.set_gravity({200, default_gravity});
    world.create(
        {.shape = Shape::box({20, 20}), .position = {150, floor_top - 110}, .friction = 0});
    hits = hits_in(world, 60);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_THAT(hits[0].normal, is_near({0, -1}, 0.01F));
    EXPECT_NEAR(hits[0].speed, std::sqrt(2 * default_gravity * 100), default_gravity / 60);
    EXPECT_EQ(hits[0].cell_a, (Cell{4, 8}));
}

TEST_P(Hits, ATiltedBoxThatBouncesOffHasABeginForItsFirstHit) {
    for (int turn = 5; turn < 90; turn += 5) {
        for (const float height : {27.0F, 31.0F, 35.0F}) {
            World world = new_world(measuring);
            add_floor(world);
            world.create({.shape = Shape::box({30, 30}),
                          .position = {0, floor_top - height},
                          .angle = degrees(turn),
                          .velocity = {0, 530},
                          .restitution = 0.5F});
            int begins = 0;
            while (world.hits().empty() && world.step_count() < 10)
                begins += count_begins(run_steps(world, 1));
            EXPECT_EQ(begins, 1) << turn << "°, " << height;
        }
    }
}

TEST_P(Hits, ASlowerOneThanHitSpeedIsLeftOut) {
    for (const float threshold : {10.0F, 40.0F}) {
        World world =
            new_world({.gravity = {0, 0}, .measure_contacts = true, .hit_speed = threshold});
        world.create(wall_at(0));
        world.create({.shape = Shape::circle(8), .position = {-11, 0}, .velocity = {30, 0}});
        EXPECT_EQ(hits_in(world, 20).size(), threshold < 30 ? 1U : 0U);
    }
}

TEST_P(Hits, BounceSpeedSaysWhatBounces) {
    const auto rebound = [](float speed, std::optional<float> threshold) {
        World world = new_world({.gravity = {0, 0}, .bounce_speed = threshold});
        world.create(wall_at(0));
        const BodyId ball = world.create({.shape = Shape::circle(8),
                                          .position = {-12, 0},
                                          .velocity = {speed, 0},
                                          .restitution = 0.5F});
        run_steps(world, 20);
        return -world.velocity(ball).x;
    };
    EXPECT_NEAR(rebound(30, {}), 0, tolerance().speed);
    EXPECT_NEAR(rebound(30, 0), 15, tolerance().speed);
    EXPECT_NEAR(rebound(150, 200), 0, tolerance().speed);
    EXPECT_NEAR(rebound(250, 200), 125, tolerance().speed);
}

TEST_P(Hits, EachContactOfATowerBearsTheWeightAboveItAwakeAsleepAndRestored) {
    World world = new_world(measuring);
    std::vector<BodyId> bodies{add_floor(world)};
    for (const BodyId crate : add_tower(world, 4)) bodies.push_back(crate);
    const auto check = [&] {
        for (std::size_t i = 0; i < 4; ++i) {
            const float above = static_cast<float>(4 - i) * world.mass(bodies[1]) * default_gravity;
            EXPECT_NEAR(world.contact_force(bodies[i], bodies[i + 1]) / above, 1, 0.02) << i;
        }
        EXPECT_EQ(world.contact_force(bodies[0], bodies[2]), 0);
    };
    EXPECT_TRUE(hits_in(world, 25).empty());
    check();
    run_seconds(world, 2);
    ASSERT_TRUE(world.asleep(bodies[1]));
    check();
    world.restore(snapshot_through_bytes(world));
    check();
}

TEST_P(Hits, ABlowOnAPlankLoadsTheBoxUnderIt) {
    World world = new_world(measuring);
    add_floor(world);
    const BodyId box = world.create(crate_at({0, resting_y}));
    const BodyId plank =
        world.create({.shape = Shape::box({100, 10}), .position = {0, floor_top - 37}});
    run_seconds(world, 1.5);
    const BodyId rock = world.create({.shape = Shape::circle(12),
                                      .position = {0, floor_top - 90},
                                      .velocity = {0, 900},
                                      .density = 3,
                                      .gravity_scale = 0});

    float passed_on = 0;
    for (int step = 0; step < 10; ++step) {
        world.step();
        passed_on += (world.contact_force(box, plank) - world.mass(plank) * default_gravity) / 60;
    }
    EXPECT_NEAR(passed_on / (world.mass(rock) * (900 - world.velocity(rock).y)), 1, 0.1);
}

TEST_P(Hits, ABoxInACornerHasBothNormalsAndNoneOfASensor) {
    World world = new_world({.gravity = {300, default_gravity}});
    const BodyId level = add_corner(world);
    const BodyId box = world.create(
        {.shape = Shape::box({20, 20}), .position = {150, floor_top - 10}, .friction = 0});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::circle(60),
                  .position = world.position(box),
                  .sensor = true});
    run_steps(world, 20);

    const std::vector<ContactPoint> points = world.contact_points(box);
    const auto facing = [&](Vec2 normal) {
        return std::ranges::count_if(points, [&](const ContactPoint& each) {
            return each.other == level && dot(each.normal, normal) > 0.999F;
        });
    };
    EXPECT_EQ(facing({0, -1}), 2);
    EXPECT_EQ(facing({-1, 0}), 2);
    EXPECT_EQ(points.size(), 4U);
}

TEST_P(Hits, MeasuringChangesNoMotion) {
    const auto hash_of_run = [](bool measure) {
        World world = new_world({.measure_contacts = measure});
        add_floor(world);
        add_tower(world, 4);
        world.create({.shape = Shape::circle(10),
                      .position = {-100, 330},
                      .velocity = {900, 0},
                      .restitution = 0.4F});
        run_steps(world, 60);
        return world.state_hash();
    };
    EXPECT_EQ(hash_of_run(true), hash_of_run(false));
}

TEST_P(Hits, AskingAWorldThatDoesNotMeasureIsAnError) {
    World world = new_world();
    const BodyId floor = add_floor(world);
    EXPECT_ERROR(world.hits(), "measure_contacts");
    EXPECT_ERROR(world.contact_force(floor, floor), "measure_contacts");
    EXPECT_ERROR(world.on_hit([](const ContactHit&) {}), "measure_contacts");
    EXPECT_ERROR(new_world({.hit_speed = -1}), "hit_speed", "-1");
    EXPECT_ERROR(new_world({.bounce_speed = -2}), "bounce_speed", "-2");
}

TEST_P(Hits, ABumperSendsOffWhatHitsIt) {
    for (const float speed : {20.0F, 300.0F}) {
        World world = new_world({.gravity = {0, 0}});
        world.create({.motion = Motion::fixed, .shape = Shape::circle(20), .bumper_speed = 500});
        const BodyId ball =
            world.create({.shape = Shape::circle(8), .position = {-30, 0}, .velocity = {speed, 0}});
        run_steps(world, 12);
        EXPECT_THAT(world.velocity(ball), is_near({-500, 0}, tolerance().speed));
    }
}

TEST_P(Hits, OfTwoThatCanBreakOnlyTheWeakerDoes) {
    World world = weightless_world();
    const BodyId ball = world.create({.shape = Shape::box({10, 10}),
                                      .position = {-25, 0},
                                      .velocity = {900, 0},
                                      .break_impulse = 40'000});
    const BodyId pane = world.create(
        {.motion = Motion::fixed, .shape = Shape::box({4, 100}), .break_impulse = 20'000});
    run_steps(world, 15);
    EXPECT_FALSE(world.enabled(pane));
    ASSERT_TRUE(world.enabled(ball));
    EXPECT_NEAR(world.velocity(ball).x, 700, 35);
}

TEST_P(Hits, AHardBlowBreaksAPaneAndGoesOnWithWhatIsLeft) {
    for (const float speed : {150.0F, 600.0F, 4000.0F}) {
        World world = new_world({.gravity = {0, 0}});
        const BodyId ball =
            world.create({.shape = Shape::circle(8), .position = {-25, 0}, .velocity = {speed, 0}});
        const BodyId pane = world.create({.motion = Motion::fixed,
                                          .shape = Shape::box({4, 100}),
                                          .break_impulse = 200 * world.mass(ball)});
        std::vector<BodyBreak> broken;
        for (int step = 0; step < 15; ++step) {
            world.step();
            broken.insert(broken.end(), world.broken_bodies().begin(), world.broken_bodies().end());
        }

        EXPECT_NEAR(world.velocity(ball).x, std::max(speed - 200, 0.0F), 10) << speed;
        EXPECT_EQ(world.enabled(pane), speed < 200);
        ASSERT_EQ(broken.size(), speed < 200 ? 0U : 1U);
        if (speed < 200) continue;
        EXPECT_EQ(broken[0].body, pane);
        EXPECT_EQ(broken[0].other, ball);
        EXPECT_GT(world.position(ball).x, 10);
    }
}

TEST_P(Hits, TheFloorsForceOnATopplingPlankOrARollingBallIsItsChangeOfMomentum) {
    for (const BodyDef& def : {BodyDef{.shape = Shape::box({12, 200}),
                              .position = {0, floor_top - 100},
                              .velocity = {100, 0},
                              .spin = degrees(60)},
                               BodyDef{.shape = Shape::circle(10),
                               .position = {0, floor_top - 10},
                               .velocity = {600, 0},
                               .spin = radians(60)}}) {
        World world = new_world({.sleep = false, .measure_contacts = true});
        const BodyId floor = add_floor(world);
        const BodyId body = world.create(def);
        float impulse = 0;
        for (int step = 0; step < 90; ++step) {
            world.step();
            impulse += world.contact_force(floor, body) / 60;
        }
        EXPECT_NEAR(
            impulse / (world.mass(body) * (1.5F * default_gravity - world.velocity(body).y)), 1,
            0.05);
    }
}

}  // namespace
}  // namespace thud::test
