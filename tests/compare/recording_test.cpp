#include <gmock/gmock.h>

#include <thud/snapshot_file.hpp>

#include "command/shell.hpp"
#include "compare/rigs.hpp"
#include "support/scenes.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

/// A game with 90 frames of two steps, which makes a crate and pushes it after 30 steps.
Recording record_a_push() {
    World world(Config{}, native());
    BodyDef floor = floor_def();
    BodyDef crate = crate_at({0, resting_y});
    floor.friction = crate.friction = 0.5F;
    world.create(floor);
    run_steps(world, 7);

    const Recorder recorder(world);
    const BodyId sled = world.create(crate);
    for (int frame = 0; frame < 90; ++frame) {
        if (frame == 15) world.set_velocity(sled, {300, 0});
        world.advance(2 * world.step_seconds());
    }
    return recorder.recording();
}

TEST(CompareRecording, CatchesAWrongBackendInALiveGame) {
    const Comparison found =
        compare(record_a_push(), std::array{native(), product_friction(), twin()});
    EXPECT_EQ(found.steps, 180);
    EXPECT_EQ(found.runs[1].first_divergence.value().step, 38);
    EXPECT_EQ(found.runs[1].first_divergence.value().body, "body-2");
    EXPECT_EQ(found.runs[2].max_position_error(), 0);
    EXPECT_FALSE(found.chaotic());
}

TEST(CompareRecording, CarriesOnPastItsEnd) {
    World world(Config{}, native());
    world.create(crate_at({0, 0}));
    const Recorder recorder(world);
    world.step();
    const Comparison found = compare(recorder.recording(), std::array{native(), twin()},
                                     {.steps = 60, .playback = true});
    EXPECT_NEAR(found.playback.frames.back().views[1].bodies[0].position.y, default_gravity / 2, 3);
}

TEST(CompareRecording, TheCommandTakesItsFile) {
    const Shell shell;
    save_recording(record_a_push(), shell.folder.path() / "game");
    const std::string last = all_backends().back().schema.name;
    const Outcome outcome = shell.thud("compare game --html a.html --backends native," + last);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("agree within 2 px over 180 steps"));
    EXPECT_THAT(shell.folder.read("a.html"), HasSubstr(R"("bodies":["body-1","body-2"])"));

    shell.folder.write("cut", shell.folder.read("game").substr(0, 100));
    for (const char* arguments : {"cut", "game --html game", "game --config drop.toml"}) {
        const Outcome refused = shell.thud(std::string("compare ") + arguments);
        EXPECT_EQ(refused.status, 2) << arguments;
        EXPECT_EQ(refused.out, "") << arguments;
    }
}

}  // namespace
}  // namespace thud::test
