#include <map>

#include "snapshots/random_game.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Playing);

RecordingPlayer player_of(const Recorder& recorder, World world = make_world()) {
    return {recording_from_bytes(to_bytes(recorder.recording())), std::move(world)};
}

TEST(NativeRecording, ARandomGameReplaysWithTheSameHashes) {
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        World world = make_world();
        build_level(world, seed);
        add_game_handlers(world);
        run_steps(world, 5);
        const Recorder recorder{world};
        std::map<std::uint64_t, std::uint64_t> hash_at_step;
        for (int frame = 0; frame < 150; ++frame) {
            edit_at_random(world, seed, frame);
            const std::uint64_t before = world.step_count();
            advance_at_random(world, seed, frame);
            if (world.step_count() > before) hash_at_step[world.step_count()] = world.state_hash();
        }
        world.set_gravity({1, 1});
        EXPECT_EQ(recorder.recording().step_count(), world.step_count() - 5);

        RecordingPlayer player = player_of(recorder);
        for (std::uint64_t step = 6; player.step(); ++step) {
            ASSERT_EQ(player.world().step_count(), step);
            if (!hash_at_step.contains(step)) continue;
            ASSERT_EQ(player.world().state_hash(), hash_at_step[step]) << seed << ' ' << step;
        }
        EXPECT_EQ(player.world().state_hash(), world.state_hash());
        EXPECT_EQ(player.refused_edits(), 0U);
    }
}

struct Paddle {
    Vec2 position{};
};

struct PaddleTraits {
    static Vec2 position(const Paddle& paddle) { return paddle.position; }
    static void set_position(Paddle& paddle, Vec2 to) { paddle.position = to; }
    static Vec2 size(const Paddle& /*paddle*/) { return {20, 20}; }
    static Vec2 anchor(const Paddle& /*paddle*/) { return {0.5F, 0.5F}; }
};

TEST_P(Playing, ASpriteThatPushedACrateInTheGamePushesItOnAnyBackend) {
    World world = make_world();
    const Recorder recorder{world};
    add_floor(world);
    const BodyId crate = world.create(crate_at({50, resting_y}));
    SpriteSync<Paddle, PaddleTraits> sync{world};
    Paddle paddle{{0, 385}};
    sync.add(paddle, {.motion = Motion::kinematic});
    int begins = 0;
    for (int frame = 0; frame < 200; ++frame) {
        if (frame < 150) paddle.position.x += 0.5F;
        sync.advance(1.0 / 144);
        begins += count_begins(world.events());
    }
    ASSERT_GT(world.position(crate).x, 100);

    RecordingPlayer player = player_of(recorder, new_world());
    while (player.step()) begins -= count_begins(player.world().events());
    EXPECT_EQ(player.world().backend_name(), GetParam());
    EXPECT_THAT(player.world().position(crate), is_near(world.position(crate), 3));
    EXPECT_EQ(begins, 0);
}

TEST_P(Playing, EditsToAJointThatBrokeOnlyInTheReplayAreCounted) {
    World world = make_world();
    const Recorder recorder{world};
    const BodyId ball = world.create(ball_at({0, 0}));
    const JointId first = world.create_joint(JointDef::hinge(ball, {}, {0, 0}));
    world.step();
    world.set_motor(first, Motor::turning(degrees(10), 1));
    const JointId second = world.create_joint(JointDef::hinge(ball, {}, {0, 0}));
    world.set_motor(second, Motor::turning(degrees(20), 1));

    RecordingPlayer player = player_of(recorder, new_world());
    ASSERT_TRUE(player.step());
    player.world().destroy_joint(first);
    EXPECT_FALSE(player.step());
    EXPECT_EQ(player.refused_edits(), 1U);
    const JointId actual = player.world().joints().at(0);
    EXPECT_NE(actual, second);
    EXPECT_EQ(player.world().joint_definition(actual).motor.spin, degrees(20));
}

TEST(NativeRecording, ARollbackInTheGameIsReplayed) {
    World world = make_world();
    build_level(world, 1);
    const Snapshot snapshot = world.snapshot();
    const Recorder recorder{world};
    run_steps(world, 10);
    world.restore(snapshot);
    edit_at_random(world, 1, 1);
    run_steps(world, 5);

    RecordingPlayer player = player_of(recorder);
    int steps = 0;
    while (player.step()) ++steps;
    EXPECT_EQ(steps, 15);
    EXPECT_EQ(player.world().state_hash(), world.state_hash());
}

TEST(NativeRecording, TheRecorderAndTheWorldMayMoveAndGoInEitherOrder) {
    auto world = std::make_unique<World>(make_world());
    {
        const Recorder brief{*world};
        EXPECT_ERROR(Recorder{*world}, "already");
    }
    world->step();
    std::optional<Recorder> first{*world};
    const Recorder recorder = std::move(*first);
    first.reset();
    world = std::make_unique<World>(std::move(*world));
    world->on_step([&] { EXPECT_ERROR(Recorder{*world}, "own step"); });
    run_steps(*world, 3);
    world.reset();
    EXPECT_EQ(recorder.recording().step_count(), 3U);
}

}  // namespace
}  // namespace thud::test
