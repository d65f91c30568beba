// The files in stored/ stand for those that users have kept, so they are never made again.

#include <fstream>

#include "compatibility/stored_game_1_1.hpp"
#include "support/invariants.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr const char* old_snapshot = THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.thudsnap";
constexpr const char* old_recording = THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.thudrec";

constexpr const char* snapshot_1_1 = THUD_SOURCE_DIR "/tests/compatibility/stored/1.1.thudsnap";
constexpr const char* recording_1_1 = THUD_SOURCE_DIR "/tests/compatibility/stored/1.1.thudrec";

std::string what_was_seen_by(const std::string& release) {
    std::ostringstream text;
    text
        << std::ifstream(THUD_SOURCE_DIR "/tests/compatibility/stored/" + release + ".txt").rdbuf();
    return text.str();
}

World restored(const Snapshot& snapshot, World world = make_world()) {
    world.restore(snapshot);
    return world;
}

THUD_ON_EVERY_BACKEND(FilesOfRelease1);

TEST(SnapshotOfRelease1, OpensWhole) {
    EXPECT_EQ(describe_as_release_1(restored(load_snapshot(old_snapshot))),
              what_was_seen_by("1.0"));
}

TEST(SnapshotOfRelease1, IsStillWholeOnceSavedInTheNewFormat) {
    const Snapshot migrated = snapshot_from_bytes(to_bytes(load_snapshot(old_snapshot)));
    EXPECT_EQ(describe_as_release_1(restored(migrated)), what_was_seen_by("1.0"));
}

TEST_P(FilesOfRelease1, WhatWaitedInTheSnapshotHappensInTheNextStep) {
    World world = restored(load_snapshot(old_snapshot), new_world());
    const BodyId pushed{19, 1};
    const BodyId destroyed{26, 1};
    const BodyId paddle{29, 1};
    world.step();
    EXPECT_TRUE(std::ranges::any_of(world.events(), [&](const ContactEvent& event) {
        return event.ended() && event.involves(destroyed);
    }));
    EXPECT_FALSE(world.asleep(pushed));
    EXPECT_EQ(world.position(paddle), (Vec2{-400, 10}));
    run_steps(world, 30);
    check_invariants(world);
}

// The recording starts from an empty world, so it owes nothing to the solver of its day.
TEST_P(FilesOfRelease1, TheRecordingPlaysAsItsGameDoesToday) {
    World world = new_world();
    StoredGame{world}.play();
    const Recording opened = load_recording(old_recording);
    for (const Recording& recording : {opened, recording_from_bytes(to_bytes(opened))}) {
        RecordingPlayer player{recording, new_world()};
        while (player.step()) check_invariants(player.world());
        EXPECT_EQ(player.refused_edits(), 0U);
        EXPECT_EQ(player.world().step_count(), 52U);
        EXPECT_EQ(player.world().state_hash(), world.state_hash());
    }
}

THUD_ON_EVERY_BACKEND(FilesOfRelease11);

TEST(SnapshotOfRelease11, OpensWhole) {
    const World world = restored(load_snapshot(snapshot_1_1), make_world(config_of_release_1_1()));
    EXPECT_EQ(describe_as_release_1_1(world), what_was_seen_by("1.1"));
}

TEST_P(FilesOfRelease11, TheSnapshotRunsOn) {
    World world = restored(load_snapshot(snapshot_1_1), new_world(config_of_release_1_1()));
    const std::size_t joints = world.joints().size();
    run_steps(world, 30);
    check_invariants(world);
    EXPECT_EQ(world.step_count(), 112U);
    EXPECT_EQ(world.joints().size(), joints);
}

TEST_P(FilesOfRelease11, TheRecordingPlaysAsItsGameDoesToday) {
    World world = new_world(config_of_release_1_1());
    StoredGame11{world}.play();
    const Recording recording = load_recording(recording_1_1);
    EXPECT_EQ(recording.config().hit_speed, 20);
    EXPECT_EQ(recording.config().bounce_speed, 30);
    RecordingPlayer player{recording, new_world(recording.config())};
    while (player.step()) check_invariants(player.world());
    EXPECT_EQ(player.refused_edits(), 0U);
    EXPECT_EQ(describe_as_release_1_1(player.world()), describe_as_release_1_1(world));
    EXPECT_EQ(player.world().state_hash(), world.state_hash());
}

}  // namespace
}  // namespace thud::test
