#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(JointScenes);

/// The keys start on line 4.
Scene scene_with_joint(const std::string& keys) {
    const Scratch scratch;
    return load_scene(scratch.write(
        "scene.toml",
        "body = [{ name = 'arm', shape = { type = 'circle', radius = 8 } },\n"
        "        { name = 'hand', position = [30, 40], shape = { type = 'point' } }]\n"
        "[[joint]]\n" +
            keys));
}

ScenePlayer played_sample(const std::string& name, World world, int seconds) {
    ScenePlayer player(load_scene(THUD_SOURCE_DIR "/samples/scenes/" + name), std::move(world));
    for (int step = 0; step < 60 * seconds; ++step) player.step();
    return player;
}

TEST(JointTable, ReadsEveryKey) {
    const SceneJoint wheel = scene_with_joint(R"(name = "axle"
        type = "Wheel"
        body = "hand"
        base = "arm"
        anchor = [1, 2]
        base_anchor = [3, 4]
        axis = [5, 6]
        frequency = 7
        damping_ratio = 8
        limits = [9, 10]
        motor = { spin = 11, max_torque = 12 }
        break_force = 13
        break_torque = 14
        collide = true)")
                                 .joints.at(0);
    EXPECT_EQ(wheel.name, "axle");
    EXPECT_EQ(wheel.body, 1U);
    EXPECT_EQ(wheel.base, 0U);
    const JointDef& def = wheel.def;
    EXPECT_EQ(def.kind, JointKind::wheel);
    EXPECT_EQ(def.anchor, (Vec2{1, 2}));
    EXPECT_EQ(def.base_anchor, (Vec2{3, 4}));
    EXPECT_EQ(def.axis, (Vec2{5, 6}));
    EXPECT_EQ(def.frequency, 7);
    EXPECT_EQ(def.damping_ratio, 8);
    EXPECT_EQ(def.travel_limits.value_or(TravelLimits{}).max, 10);
    EXPECT_EQ(def.motor, Motor::turning(degrees(11), 12));
    EXPECT_EQ(def.break_force, 13);
    EXPECT_EQ(def.break_torque, 14);
    EXPECT_TRUE(def.collide);

    const auto def_with = [](const std::string& keys) {
        return scene_with_joint("body = 'hand'\nbase = 'arm'\n" + keys).joints.at(0).def;
    };
    const JointDef hinge = def_with("type = 'hinge'\nlimits = [-20, 30]\nangle = 5");
    EXPECT_EQ(hinge.angle_limits.value_or(AngleLimits{}).min, degrees(-20));
    EXPECT_EQ(hinge.angle, degrees(5));
    EXPECT_EQ(def_with("type = 'rope'\nlength = 70").length, 70);
    EXPECT_EQ(def_with("type = 'slider'\nmotor = { speed = 1, max_force = 2 }").motor,
              Motor::sliding(1, 2));
}

TEST(JointTable, NamesTheLineOfAMistake) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"base = 'hand'", "itself"},
        {"base = 'am'", "did you mean 'arm'"},
        {"length = 5", "'length' in a hinge"},
        {"limits = [5, -5]", "-5"},
        {"motor = { spin = 5 }", "max_torque"},
        {"motor = { speed = 5, max_force = 5 }", "in a turning motor"},
        {"break_force = -1", "break_force"},
        {"name = ''", "empty"},
    };
    for (const auto& each : cases) {
        EXPECT_ERROR(scene_with_joint("type = 'hinge'\nbody = 'hand'\n" + each.first),
                     "scene.toml:6: ", each.second);
    }
    EXPECT_ERROR(scene_with_joint("type = 'hing'"), "scene.toml:4: ", "hinge");
    EXPECT_ERROR(scene_with_joint("type = 'rod'\nbody = 'arm'"), "scene.toml:3: ", "base_anchor");
    const std::string named = "type = 'weld'\nbody = 'arm'\nname = 'a'\n";
    EXPECT_ERROR(scene_with_joint(named + "[[joint]]\n" + named), "scene.toml:10: ", "duplicate");
    const Scene stunted = scene_with_joint("type = 'rod'\nbody = 'arm'\nbase_anchor = [0, 0]");
    EXPECT_ERROR(ScenePlayer(stunted, make_world({})), "scene.toml:3: ", "length");
}

TEST_P(JointScenes, TheBridgeHoldsItsCrate) {
    const ScenePlayer player = played_sample("bridge.toml", new_world(), 5);
    EXPECT_THAT(player.world().position(player.body_id("crate")), is_near({391, 258}, 15));
}

TEST_P(JointScenes, TheCarPassesTheGateAndSnapsThePost) {
    const ScenePlayer player = played_sample("machines.toml", new_world(), 6);
    EXPECT_GT(player.world().position(player.body_id("chassis")).x, 600);
    EXPECT_TRUE(player.world().contains_joint(player.joint_id("drive")));
    EXPECT_FALSE(player.world().contains_joint(player.joint_id("post-foot")));
    EXPECT_ERROR(player.joint_id("driv"), "did you mean 'drive'");
}

}  // namespace
}  // namespace thud::test
