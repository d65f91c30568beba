// The files in stored/ stand for those that users have kept, so they are never made again.

#include <fstream>

#include "compatibility/stored_game.hpp"
#include "support/invariants.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr const char* old_snapshot = THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.thudsnap";
constexpr const char* old_recording = THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.thudrec";

std::string what_release_1_saw() {
    std::ostringstream text;
    text << std::ifstream(THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.txt").rdbuf();
    return text.str();
}

World restored(const Snapshot& snapshot, World world = make_world()) {
    world.restore(snapshot);
    return world;
}

THUD_ON_EVERY_BACKEND(FilesOfRelease1);

TEST(SnapshotOfRelease1, OpensWhole) {
    EXPECT_EQ(describe_as_release_1(restored(load_snapshot(old_snapshot))), what_release_1_saw());
}

TEST(SnapshotOfRelease1, IsStillWholeOnceSavedInTheNewFormat) {
    const Snapshot migrated = snapshot_from_bytes(to_bytes(load_snapshot(old_snapshot)));
    EXPECT_EQ(describe_as_release_1(restored(migrated)), what_release_1_saw());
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

}  // namespace
}  // namespace thud::test
