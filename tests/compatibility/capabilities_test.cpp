#include "compatibility/backend_1_0.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

struct Feature {
    std::string words;
    std::function<void(Capabilities&)> remove;
    std::function<void(World&, BodyId)> use;
};

std::vector<Feature> features() {
    const auto no_motors = [](Capabilities& can) { can.joint_motors = false; };
    const auto no_one_way = [](Capabilities& can) { can.one_way_bodies = false; };
    const Motor motor = Motor::turning(degrees(90), 1e6F);
    return {
        {"wheel joints", [](Capabilities& can) { std::erase(can.joint_kinds, JointKind::wheel); },
         [](World& world, BodyId body) { world.create_joint(JointDef::wheel(body, {})); }},
        {"joint motors", no_motors,
         [=](World& world, BodyId body) { world.create_joint({.body = body, .motor = motor}); }},
        {"joint motors", no_motors,
         [=](World& world, BodyId /*body*/) { world.set_motor(world.joints().front(), motor); }},
        {"joint limits", [](Capabilities& can) { can.joint_limits = false; },
         [](World& world, BodyId body) {
             world.create_joint({.body = body, .angle_limits = {degrees(0), degrees(9)}});
         }},
        {"breakable joints", [](Capabilities& can) { can.breakable_joints = false; },
         [](World& world, BodyId body) { world.create_joint({.body = body, .break_torque = 5}); }},
        {"one-way bodies", no_one_way,
         [](World& world, BodyId /*body*/) { world.create({.one_way = true}); }},
        {"one-way bodies", no_one_way,
         [](World& world, BodyId body) { world.set_one_way(body, true); }},
    };
}

World hinged_crate_on(const Backend& backend) {
    World world{{}, backend};
    world.create_joint({.body = world.create(crate_at({}))});
    return world;
}

TEST(Capabilities, WhatABackendLacksIsRefusedByNameAndChangesNothing) {
    for (const Feature& feature : features()) {
        Backend limited = old_backend();
        limited.schema.name = "limited";
        feature.remove(limited.capabilities);
        World lacking = hinged_crate_on(limited);
        const std::uint64_t before = lacking.state_hash();
        EXPECT_ERROR(feature.use(lacking, lacking.bodies().front()), "'limited'", feature.words);

        World able = hinged_crate_on(old_backend());
        feature.use(able, able.bodies().front());
        EXPECT_ERROR(able.switch_backend(limited), "'limited'", feature.words);
        EXPECT_EQ(able.backend_name(), "old");

        EXPECT_ERROR(lacking.restore(able.snapshot()), "'limited'", feature.words);
        EXPECT_EQ(lacking.state_hash(), before) << feature.words;
    }
}

TEST(Capabilities, ABackendOfRelease1IsRefusedEachNewerFeatureThatNeedsItsEngine) {
    World world = hinged_crate_on(old_backend());
    const BodyId body = world.bodies().front();
    const std::uint64_t before = world.state_hash();
    EXPECT_ERROR(world.set_surface_speed(body, 1), "'old'", "belts");
    EXPECT_ERROR(world.set_rolling_resistance(body, 1), "'old'", "rolling_resistance");
    EXPECT_ERROR(world.set_bumper_speed(body, 1), "'old'", "bumpers");
    EXPECT_ERROR(world.set_break_impulse(body, 1), "'old'", "breakable bodies");
    EXPECT_ERROR(world.add_part(body, {.shape = Shape::circle(1), .friction = 0}), "'old'",
                 "materials");
    EXPECT_ERROR(world.set_spring(world.joints().front(), 1, 1), "'old'", "springs");
    EXPECT_ERROR(world.create_joint(JointDef::rail(body, {}, {1, 0})), "'old'", "rail joints");
    EXPECT_ERROR(world.create_joint(JointDef::gear(body, {}, 2)), "'old'", "gear joints");
    EXPECT_ERROR(world.create_joint(JointDef::target(body, {}, 1, 1)), "'old'", "target joints");
    EXPECT_ERROR(world.create_joint(JointDef::pulley(body, {0, -9}, world.create({}), {9, -9})),
                 "'old'", "pulley joints");
    world.destroy(world.bodies().back());
    EXPECT_EQ(world.state_hash(), before);

    EXPECT_ERROR((World{{.measure_contacts = true}, old_backend()}), "'old'", "hits");
    EXPECT_ERROR(make_world({.bounce_speed = 5}).switch_backend(old_backend()), "'old'",
                 "bounce_speed");
}

TEST(Capabilities, ABackendOfRelease1GetsWhatTheWorldDoesByItself) {
    World world{{}, old_backend()};
    const BodyId crate =
        world.create({.shape = Shape::box({32, 32}),
                      .position = {0, 100},
                      .parts = {{.name = "top", .shape = Shape::circle(4), .sensor = true}}});
    const JointId rod = world.create_joint(JointDef::rod(crate, {0, 100}, {}, {}));
    world.set_length(rod, 60);
    run_steps(world, 30);
    EXPECT_NEAR(world.position(crate).y, 60, 0.5F);
}

}  // namespace
}  // namespace thud::test
