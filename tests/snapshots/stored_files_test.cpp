// These files stand for those that users have stored, so they are never made again. If the native
// engine refuses its part of one, its `solver_cache_version` should have been raised.

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(StoredFiles);

TEST_P(StoredFiles, ASnapshotOfFormatVersion1OpensAndRuns) {
    World world = new_world();
    world.restore(load_snapshot(THUD_SOURCE_DIR "/tests/snapshots/version_1.thudsnap"));
    EXPECT_EQ(world.step_count(), 50U);
    EXPECT_EQ(world.body_count(), 36U);
    EXPECT_EQ(world.joints().size(), 3U);
    EXPECT_EQ(world.contacts().size(), 21U);
    double area = 0;
    Vec2 positions;
    for (const BodyId body : world.bodies()) {
        area += world.shape(body).area();
        positions += world.position(body);
    }
    EXPECT_NEAR(area, 112'673.5, 0.5);
    EXPECT_THAT(positions, is_near({-2361.93F, 13740.85F}, 0.02F));

    const BodyId pendulum{38, 3};
    EXPECT_EQ(world.user(pendulum).id(), 1ULL << 40U);
    run_steps(world, 30);
    EXPECT_NEAR(length(world.position(pendulum) - Vec2{700, 60}), 40, 1);
}

TEST_P(StoredFiles, ARecordingOfFormatVersion1Plays) {
    RecordingPlayer player{load_recording(THUD_SOURCE_DIR "/tests/snapshots/version_1.thudrec"),
                           new_world()};
    int steps = 0;
    while (player.step()) ++steps;
    EXPECT_EQ(steps, 50);
    EXPECT_EQ(player.world().body_count(), 36U);
    EXPECT_EQ(player.world().user({38, 3}).id(), 1ULL << 40U);
}

}  // namespace
}  // namespace thud::test
