#include <cmath>

#include <gmock/gmock.h>

#include "compare/rigs.hpp"
#include "support/scenes.hpp"

namespace thud::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// The library's own backends, and always at least two.
std::vector<Backend> every_backend_and_a_twin() {
    std::vector<Backend> backends = all_backends();
    backends.push_back(twin());
    return backends;
}

bool on_twin(const World& world) {
    return world.backend_name() == "twin";
}

TEST(Compare, CatchesFrictionMixedAsAProduct) {
    const Comparison found =
        compare(scene_from(sled_scene), std::array{native(), product_friction()}, {.steps = 150});

    // The sled slows by 0.5 g on one and 0.25 g on the other, so the gap is 122.5 t²: 1.67 px
    // seven steps after the push, and 2.18 px after eight.
    const RunReport& wrong = found.runs[1];
    ASSERT_TRUE(wrong.first_divergence);
    EXPECT_EQ(wrong.first_divergence->step, 38);
    EXPECT_EQ(wrong.first_divergence->body, "sled");
    EXPECT_NEAR(wrong.first_divergence->distance.value(), 2.18, 0.1);
    EXPECT_FALSE(wrong.first_divergence->chaotic);
    // They stop after v² / 2a: 91.8 and 183.7 px, which takes 37 and 74 steps.
    EXPECT_NEAR(wrong.max_position_error(), 91.8, 0.5);
    EXPECT_NEAR(static_cast<double>(found.runs[0].rest_step.value()), 30 + 37, 1);
    EXPECT_NEAR(static_cast<double>(wrong.rest_step.value()), 30 + 74, 1);
    EXPECT_EQ(wrong.samples.back().strays, 1);
    EXPECT_FALSE(found.agrees());
    EXPECT_FALSE(found.chaotic());
    EXPECT_THAT(describe(found), HasSubstr("product parts from native at step 38 (0.633 s), where "
                                           "'sled' is 2.2"));
    EXPECT_THAT(describe(found), HasSubstr("That comes from the engines."));
}

TEST(Compare, TheRealBackendsAgreeOnThatScene) {
    const Comparison found =
        compare(scene_from(sled_scene), every_backend_and_a_twin(), {.steps = 150});
    EXPECT_TRUE(found.agrees()) << describe(found);
}

TEST(Compare, ASwitchCannotHideAWrongBackend) {
    const Scene scene = scene_from(std::string(sled_scene) +
                                   "[[action]]\nat = 0.1\ndo = 'switch'\nbackend = 'native'\n");
    const Comparison found =
        compare(scene, std::array{native(), product_friction()}, {.steps = 60});
    EXPECT_EQ(found.runs[1].first_divergence.value().step, 38);
    EXPECT_THAT(describe(found), HasSubstr("switch actions were left out"));
}

TEST(Compare, ARestingStackAgreesWithinThreePixels) {
    const auto stack = [](World& world) {
        add_floor(world);
        add_tower(world, 10);
    };
    const Comparison found = compare(game(stack), every_backend_and_a_twin(), {.tolerance = 3});
    EXPECT_TRUE(found.agrees()) << describe(found);
    EXPECT_FALSE(found.chaotic()) << describe(found);
    for (const RunReport& run : found.runs) {
        EXPECT_EQ(run.samples.size(), 601) << run.backend;
        EXPECT_TRUE(run.rest_step) << run.backend;
        EXPECT_THAT(run.one_sided_contacts, IsEmpty()) << run.backend;
        EXPECT_GT(run.seconds_per_step(), 0) << run.backend;
    }
}

TEST(Compare, SaysWhenASceneIsChaotic) {
    const Scene heap = sample_scene("pile");
    const Comparison found = compare(heap, std::array{native(), twin()}, {.steps = 240});
    EXPECT_TRUE(found.chaotic());
    EXPECT_TRUE(found.agrees()) << "the nudge has no say in the verdict";
    EXPECT_EQ(found.runs[1].max_position_error(), 0);
    EXPECT_THAT(found.runs[1].one_sided_events, IsEmpty());
    EXPECT_NEAR(found.nudged->samples[0].position_error, 0.01, 0.001);
    EXPECT_FALSE(compare(heap, std::array{native(), twin()}, {.steps = 1, .nudge = 0}).nudged);
}

/// A ball that bounces dead on top of a fixed one, but 0.02 px aside on the twin.
void add_balancing_act(World& world) {
    world.create({.motion = Motion::fixed, .shape = Shape::circle(8), .position = {300, 100}});
    world.set_restitution(world.create(ball_at({on_twin(world) ? 300.02F : 300, 60})), 0.8F);
}

TEST(Compare, BlamesChaosOnlyForABodyThatTheNudgeUpsets) {
    const Comparison upset = compare(game(add_balancing_act), std::array{native(), twin()});
    EXPECT_TRUE(upset.runs[1].first_divergence.value().chaotic) << describe(upset);

    const auto with_a_fault = [](World& world) {
        add_balancing_act(world);
        world.create(crate_at({on_twin(world) ? 5.0F : 0, 0}));
    };
    const Comparison faulty = compare(game(with_a_fault), std::array{native(), twin()});
    EXPECT_TRUE(faulty.chaotic());
    EXPECT_FALSE(faulty.runs[1].first_divergence.value().chaotic) << describe(faulty);
}

TEST(Compare, ATinyToleranceDoesNotMakeTheNudgeChaos) {
    const CompareOptions exact{.steps = 90, .tolerance = 0};
    const Comparison found = compare(scene_from(sled_scene), std::array{native(), twin()}, exact);
    EXPECT_TRUE(found.agrees());
    EXPECT_FALSE(found.chaotic()) << describe(found);
}

TEST(Compare, NamesTheFarthestBodyAndMeasuresAnglesTheShortWay) {
    const auto build = [](World& world) {
        const float side = on_twin(world) ? 1 : -1;
        world.create(crate_at({2 * side, 0}));
        world.create({.position = {100 + 3 * side, 0}, .angle = degrees(175 * side)});
    };
    const RunReport run = compare(game(build), std::array{native(), twin()}, {.steps = 0}).runs[1];
    EXPECT_EQ(run.first_divergence.value().step, 0);
    EXPECT_EQ(run.first_divergence.value().body, "body-2");
    EXPECT_EQ(run.max_position_error(), 6);
    EXPECT_NEAR(run.max_angle_error(), 10, 0.001);
}

TEST(Compare, ABodyOnOneSideOnlyIsADivergence) {
    const auto build = [](World& world) { world.create(crate_at({0, 0})); };
    const Script lose = [](World& world, std::uint64_t step) {
        if (step == 9 && on_twin(world)) world.destroy(world.bodies().front());
    };
    for (const auto& backends : {std::array{native(), twin()}, std::array{twin(), native()}}) {
        const Comparison found = compare(game(build, lose), backends, {.steps = 20});
        const Divergence divergence = found.runs[1].first_divergence.value();
        EXPECT_EQ(divergence.step, 10);
        EXPECT_FALSE(divergence.distance);
        EXPECT_EQ(found.runs[1].max_position_error(), 0);
        EXPECT_THAT(describe(found), HasSubstr("'body-1' exists on one side only"));
    }
}

TEST(Compare, FollowsBodiesThatComeAndGo) {
    const Script respawn = [](World& world, std::uint64_t step) {
        if (step == 20) world.destroy(world.bodies().back());
        if (step % 20 == 0 && step < 40) world.create(crate_at({0, resting_y - 1}));
    };
    const Comparison found =
        compare(game(add_floor, respawn), every_backend_and_a_twin(), {.steps = 60});
    EXPECT_TRUE(found.agrees()) << describe(found);
    EXPECT_THAT(found.bodies, ElementsAre("body-1", "body-2", "body-2.2"));
}

TEST(Compare, ListsContactsAndEventsThatOnlyOneSideHas) {
    const auto build = [](World& world) {
        for (const float x : {0.0F, 100.0F, 200.0F, 300.0F}) {
            world.create(
                {.motion = Motion::kinematic, .shape = Shape::circle(5), .position = {x, 0}});
        }
    };
    // The twin has the first visit two steps late, the second ten steps late, and alone the third.
    const Script visit = [](World& world, std::uint64_t step) {
        const BodyId visitor = world.bodies().front();
        const bool late = on_twin(world);
        if (step == (late ? 12 : 10)) world.teleport(visitor, {100, 0});
        if (step == 20 || step == 50) world.teleport(visitor, {0, 0});
        if (step == (late ? 40 : 30)) world.teleport(visitor, {200, 0});
        if (step == 60 && late) world.teleport(visitor, {300, 0});
    };
    const RunReport run =
        compare(game(build, visit), std::array{native(), twin()}, {.steps = 70}).runs[1];
    const auto begin = [](std::uint64_t step, const char* other, bool on_reference) {
        return testing::FieldsAre(step, ContactEvent::Type::begin, "body-1", other, on_reference);
    };
    EXPECT_THAT(run.one_sided_contacts, ElementsAre(begin(61, "body-4", false)));
    EXPECT_THAT(run.one_sided_events,
                ElementsAre(begin(31, "body-3", true), begin(41, "body-3", false),
                            begin(61, "body-4", false)));
}

TEST(Compare, MeasuresEnergyAndSolidPenetration) {
    const auto build = [](World& world) {
        add_floor(world);
        world.create(crate_at({0, resting_y + 3}));
        world.create({.shape = Shape::circle(20), .position = {200, floor_top}, .sensor = true});
    };
    const auto sunk = compare(game(build), std::array{native(), twin()}, {.steps = 0});
    EXPECT_NEAR(sunk.runs[0].max_penetration(), 3, 0.01);

    const auto toss = [](World& world) {
        world.create({.shape = Shape::box({30, 30}), .velocity = {100, 0}, .spin = radians(10)});
    };
    const RunReport flight =
        compare(game(toss), std::array{native(), twin()}, {.steps = 20}).runs[0];
    const double energy = 900 * (100 * 100 + 150 * 10 * 10) / 2.0;
    EXPECT_NEAR(flight.samples[0].energy, energy, 10);
    // It has gained four times as much by falling, which the potential energy must cancel.
    EXPECT_NEAR(flight.final_energy(), energy, energy * 0.07);
    EXPECT_FALSE(flight.rest_step);
}

TEST(Compare, ABackendThatFailsLeavesTheOthersRunning) {
    Backend broken = twin("broken");
    broken.make_simulator = nullptr;
    const Comparison found =
        compare(scene_from(sled_scene), std::array{native(), failing_at(40), broken, twin()},
                {.steps = 90});
    EXPECT_FALSE(found.agrees());
    EXPECT_EQ(found.runs[1].failure.value().step, 40);
    EXPECT_EQ(found.runs[1].samples.size(), 40);
    EXPECT_FALSE(found.runs[1].first_divergence);
    EXPECT_EQ(found.runs[2].failure.value().step, 0);
    EXPECT_TRUE(found.runs[3].agrees());
    EXPECT_THAT(describe(found),
                HasSubstr("brittle failed at step 40 (0.667 s): the solver gave up"));
    EXPECT_THAT(describe(found), HasSubstr("broken failed to start: "));
}

TEST(Compare, RefusesWhatItCannotCompare) {
    Scene scene = scene_from(sled_scene);
    const auto refuses = [&](const std::vector<Backend>& backends, const CompareOptions& options,
                             const char* cause) {
        EXPECT_THAT([&] { (void)compare(scene, backends, options); },
                    ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refuses({native()}, {}, "at least two backends");
    refuses({native(), twin(), twin()}, {}, "'twin' is listed twice");
    refuses({native(), twin()}, {.tolerance = -1}, "tolerance");
    refuses({native(), twin()}, {.nudge = NAN}, "nudge");
    refuses({failing_at(3), twin()}, {}, "the solver gave up");

    const Comparison bare = compare(scene, std::array{native(), twin()}, {.steps = 1});
    EXPECT_THAT([&] { (void)html_report(bare, ""); }, ThrowsMessage<Error>(HasSubstr("playback")));

    scene.bodies[1].name = "sled";
    refuses({native(), twin()}, {}, "two bodies are named 'sled'");
}

TEST(Compare, PlaybackLeavesOutABodyThatIsNeverEnabledUnlessItStrays) {
    const auto build = [](World& world) {
        for (int i = 0; i < 3; ++i) world.create({.motion = Motion::fixed, .enabled = false});
    };
    const Script script = [](World& world, std::uint64_t step) {
        if (step != 2) return;
        world.set_enabled(world.bodies()[1], true);
        if (on_twin(world)) world.teleport(world.bodies()[2], {5, 0});
    };
    const Comparison found =
        compare(game(build, script), std::array{native(), twin()}, {.steps = 5, .playback = true});

    for (const Playback::View& view : found.playback.frames.front().views) {
        ASSERT_EQ(view.bodies.size(), 3);
        EXPECT_EQ(view.bodies[0].state, Playback::State::absent);
        EXPECT_EQ(view.bodies[1].state, Playback::State::disabled);
        EXPECT_EQ(view.bodies[2].state, Playback::State::disabled);
    }
}

TEST(Compare, ALongRunKeepsFewerFramesButNotTheDivergence) {
    const auto build = [](World& world) { world.create({.motion = Motion::kinematic}); };
    const Script slip = [](World& world, std::uint64_t step) {
        if (step == 100 && on_twin(world)) world.teleport(world.bodies().front(), {5, 0});
    };
    const Comparison found = compare(game(build, slip), std::array{native(), twin()},
                                     {.steps = 33001, .playback = true});
    std::vector<std::uint64_t> steps;
    for (const Playback::Frame& frame : found.playback.frames) steps.push_back(frame.step);
    EXPECT_LT(steps.size(), 9000);
    EXPECT_THAT(steps, testing::IsSupersetOf({0, 100, 101, 104, 33000, 33001}));
}

}  // namespace
}  // namespace thud::test
