#include <cstdlib>

#include "files/scratch.hpp"
#include "snapshots/random_game.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

using Outcomes = std::vector<std::string>;

THUD_ON_EVERY_BACKEND(Rollback);

World pile_at_step_100(const Config& config) {
    World world = make_world(config);
    add_floor(world);
    for (int i = 0; i < 50; ++i) {
        const int row = i / 8;
        world.create(crate_at(
            {static_cast<float>(i % 8 * 36 + row % 2 * 15), static_cast<float>(380 - row * 50)}));
    }
    run_steps(world, 100);
    return world;
}

/// A bullet appears at step 120 and goes at 150.
Outcomes shoot_until_step_200(World& world) {
    Outcomes outcomes;
    BodyId bullet;
    while (world.step_count() < 200) {
        if (world.step_count() == 120) {
            bullet = world.create({.shape = Shape::circle(6),
                                   .position = {-200, 300},
                                   .velocity = {2000, 0},
                                   .density = 20});
        }
        if (world.step_count() == 150) world.destroy(bullet);
        world.step();
        outcomes.push_back(outcome_of(world));
    }
    return outcomes;
}

std::string joined(const Outcomes& outcomes) {
    std::string all;
    for (const std::string& outcome : outcomes) all += outcome;
    return all;
}

TEST_P(Rollback, ReplaysEqualEachOtherAndBeginNoContactTwice) {
    World world = pile_at_step_100(config());
    const std::vector<BodyContact> contacts = world.contacts();
    const Snapshot snapshot = world.snapshot();
    world.restore(snapshot);
    const Outcomes first = shoot_until_step_200(world);
    for (int replay = 0; replay < 3; ++replay) {
        world.restore(snapshot);
        ASSERT_EQ(shoot_until_step_200(world), first) << replay;
    }

    world.restore(snapshot);
    EXPECT_THAT(world.events(), testing::IsEmpty());
    ASSERT_EQ(world.contacts().size(), contacts.size());
    for (const ContactEvent& event : run_steps(world, 1)) {
        for (const BodyContact& old : contacts) {
            EXPECT_FALSE(event.began() && event.a == old.a && event.b == old.b);
        }
    }
}

TEST_P(Rollback, TakingSnapshotsChangesNothing) {
    const auto play = [](bool with_snapshots) {
        World world = new_world();
        build_level(world, 3);
        for (int frame = 0; frame < 40; ++frame) {
            edit_at_random(world, 3, frame);
            if (with_snapshots) static_cast<void>(world.snapshot());
            advance_at_random(world, 3, frame);
        }
        return outcome_of(world);
    };
    EXPECT_EQ(play(true), play(false));
}

TEST_P(Rollback, AGameGoesOnFromAnyBackendsSnapshotAndThroughSwitches) {
    World world = new_world();
    build_level(world, 4);
    add_game_handlers(world);
    const std::vector<std::string> names = backend_names();
    for (int frame = 0; frame < 80; ++frame) {
        edit_at_random(world, 4, frame);
        if (frame % 7 == 0) {
            const Snapshot snapshot = snapshot_from_bytes(to_bytes(world.snapshot()));
            world.switch_backend(names[frame / 7 % names.size()]);
            if (frame % 2 == 0) world.restore(snapshot);
        }
        advance_at_random(world, 4, frame);
    }
    world.detect();
    const std::size_t contacts = world.contacts().size();
    EXPECT_GT(contacts, 20U);
    for (const BodyId body : world.bodies()) world.destroy(body);
    world = [&] {
        World quiet = new_world();
        quiet.restore(world.snapshot());
        return quiet;
    }();
    EXPECT_GE(count_ends(run_steps(world, 1)), static_cast<int>(contacts));
}

TEST(NativeRollback, TenReplaysEqualTheOriginalRun) {
    World world = pile_at_step_100({});
    const Snapshot snapshot = world.snapshot();
    const std::uint64_t hash = world.state_hash();
    const Outcomes original = shoot_until_step_200(world);
    ASSERT_THAT(joined(original), testing::HasSubstr(" 51.1 ")) << "the bullet hit nothing";
    const BodyId next_handle = world.create({});
    for (int replay = 0; replay < 10; ++replay) {
        world.restore(snapshot);
        ASSERT_EQ(world.state_hash(), hash);
        ASSERT_EQ(shoot_until_step_200(world), original) << replay;
        ASSERT_EQ(world.create({}), next_handle);
    }
}

// The test runs itself again, and the variable tells the second process which half is its own.
TEST_P(Rollback, ANewProcessReplaysAFileAsThisOneDoes) {
    constexpr const char* variable = "THUD_TEST_REPLAY_FOLDER";
    const auto replay = [](const std::filesystem::path& folder) {
        World world = new_world();
        world.restore(load_snapshot(folder / "pile.thudsnap"));
        return joined(shoot_until_step_200(world));
    };
    if (const char* folder = std::getenv(variable)) {
        std::ofstream(std::filesystem::path(folder) / "outcomes") << replay(folder);
        return;
    }
    const Scratch scratch;
    World world = pile_at_step_100(config());
    const Snapshot snapshot = world.snapshot();
    save_snapshot(snapshot, scratch.path() / "pile.thudsnap");
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const std::string command = std::string(variable) + "='" + scratch.path().string() +
                                "' '" THUD_THIS_TEST "' --gtest_filter=" + test.test_suite_name() +
                                "." + test.name() + " >/dev/null";
    ASSERT_EQ(std::system(command.c_str()), 0);
    world.restore(snapshot);
    EXPECT_EQ(scratch.read("outcomes"), joined(shoot_until_step_200(world)));
}

/// Restores into a fresh world at random points, and follows the original for a while.
void check_restores(std::uint32_t seed) {
    constexpr int frames = 150;
    World original = make_world();
    build_level(original, seed);
    add_game_handlers(original);
    std::unique_ptr<World> copy;
    const auto fork = [&](bool through_bytes) {
        copy = std::make_unique<World>(make_world({.gravity = Vec2{1, 2}, .sleep = false}));
        add_game_handlers(*copy);
        const Snapshot snapshot = original.snapshot();
        copy->restore(through_bytes ? snapshot_from_bytes(to_bytes(snapshot)) : snapshot);
        ASSERT_EQ(copy->state_hash(), original.state_hash());
    };
    fork(true);
    for (int frame = 0; frame < frames; ++frame) {
        const std::uint64_t roll = original.state_hash() % 40;
        if (roll < 2) fork(roll == 0);
        for (World* world : {&original, copy.get()}) edit_at_random(*world, seed, frame);
        if (roll >= 38) fork(roll == 38);
        for (World* world : {&original, copy.get()}) advance_at_random(*world, seed, frame);
        ASSERT_EQ(outcome_of(*copy), outcome_of(original))
            << "seed " << seed << ", frame " << frame;
    }
}

TEST(NativeRollback, AFreshWorldFollowsARandomGameFromAnyPoint) {
    const char* wanted = std::getenv("THUD_TEST_SEEDS");
    const auto seeds = static_cast<std::uint32_t>(wanted != nullptr ? std::stoi(wanted) : 8);
    for (std::uint32_t seed = 1; seed <= seeds; ++seed) check_restores(seed);
}

TEST(NativeRollback, RestoringEveryFrameStillLetsAStackFallAsleep) {
    World world = make_world();
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 5);
    for (int step = 0; step < 120; ++step) {
        world.restore(world.snapshot());
        world.step();
    }
    EXPECT_TRUE(all_asleep(world, tower));
}

}  // namespace
}  // namespace thud::test
