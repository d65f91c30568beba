#include "compatibility/backend_1_0.hpp"

#include "compatibility/stored_game.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

TEST(BackendOfRelease1, StacksCratesAndReportsTheirContacts) {
    BackendRegistry registry;
    registry.add(old_backend());
    World world = make_world({.backend = "old", .tuning = {{"old", {{"passes", 3}}}}}, registry);
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 5, {0, floor_top}, 2);
    const std::vector<ContactEvent> events = run_seconds(world, 3);
    EXPECT_EQ(count_begins(events) - count_ends(events), 5);
    EXPECT_NEAR(world.position(tower.back()).y, resting_y - 4 * crate_size, 1);
    EXPECT_TRUE(all_asleep(world, tower));
}

TEST(BackendOfRelease1, RunsEveryFeatureOfThatReleaseAndTakesSwitchesAndRestores) {
    World world{{}, old_backend()};
    StoredGame{world}.play();
    ASSERT_EQ(world.joints().size(), 7U);
    const JointId rod = world.joints().front();
    const float rod_length = *world.joint_definition(rod).length;

    world.switch_backend(BackendRegistry{}.find("native"));
    run_steps(world, 5);
    const Snapshot snapshot = world.snapshot();
    world.switch_backend(old_backend());
    world.restore(snapshot);
    run_steps(world, 20);
    EXPECT_EQ(world.backend_name(), "old");
    EXPECT_NEAR(world.joint_state(rod).length, rod_length, 0.5F);
}

}  // namespace
}  // namespace thud::test
