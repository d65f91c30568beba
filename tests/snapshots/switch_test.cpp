#include <memory>
#include <tuple>

#include "support/support.hpp"

namespace thud::test {
namespace {

class Switch : public testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    void switch_over() {
        world.switch_backend(std::get<1>(GetParam()));
        ASSERT_EQ(world.backend_name(), std::get<1>(GetParam()));
    }

    World world = make_world({.backend = std::get<0>(GetParam())});
};

INSTANTIATE_TEST_SUITE_P(Between, Switch,
                         testing::Combine(testing::ValuesIn(backend_names()),
                                          testing::ValuesIn(backend_names())),
                         [](const auto& pair) {
                             return std::get<0>(pair.param) + "_" + std::get<1>(pair.param);
                         });

TEST_P(Switch, ARestingStackStandsWithNoEvents) {
    world = make_world({.backend = world.backend_name(), .sleep = false});
    add_floor(world);
    const std::vector<BodyId> tower = add_tower(world, 10);
    run_seconds(world, 2);
    const Vec2 top = world.position(tower.back());

    switch_over();
    for (int step = 0; step < 120; ++step) {
        ASSERT_THAT(run_steps(world, 1), testing::IsEmpty()) << step;
        ASSERT_THAT(world.position(tower.back()), is_near(top, 3)) << step;
    }
    EXPECT_EQ(world.contacts().size(), 10U);
}

TEST_P(Switch, ASleepingStackSleepsOnAndFallsWholeWhenItsSupportGoes) {
    add_floor(world);
    const BodyId block = world.create(
        {.motion = Motion::kinematic, .shape = Shape::box({32, 32}), .position = {0, resting_y}});
    const std::vector<BodyId> tower = add_tower(world, 5, {0, floor_top - crate_size});
    run_seconds(world, 4);
    ASSERT_TRUE(all_asleep(world, tower));
    const Vec2 top = world.position(tower.back());

    switch_over();
    EXPECT_THAT(run_steps(world, 5), testing::IsEmpty());
    EXPECT_TRUE(all_asleep(world, tower));
    EXPECT_EQ(world.position(tower.back()), top);

    world.destroy(block);
    EXPECT_EQ(count_ends(run_steps(world, 2)), 1);
    for (const BodyId crate : tower) EXPECT_GT(world.velocity(crate).y, 10);
}

TEST_P(Switch, JoinedSleepersSleepOnAndWakeTogether) {
    const BodyId upper = world.create(ball_at({0, 50}));
    const BodyId lower = world.create(ball_at({0, 100}));
    world.create_joint(JointDef::rod(upper, {0, 50}, {}, {0, 0}));
    const JointId rod = world.create_joint(JointDef::rod(lower, {0, 100}, upper, {0, 50}));
    run_seconds(world, 3);
    ASSERT_TRUE(world.asleep(lower));

    switch_over();
    run_steps(world, 5);
    EXPECT_TRUE(world.asleep(upper) && world.asleep(lower));

    world.create({.shape = Shape::circle(8), .position = {-30, 100}, .velocity = {600, 0}});
    run_steps(world, 15);
    EXPECT_GT(world.position(upper).x, 3);
    EXPECT_NEAR(world.joint_state(rod).length, 50, 1);
}

TEST_P(Switch, FlightGoesOnAndAContactThatWasCarriedOverEnds) {
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y}));
    const BodyId ball = world.create({.shape = Shape::circle(4),
                                      .position = {500, 0},
                                      .velocity = {100, -300},
                                      .spin = degrees(90)});
    ASSERT_EQ(count_begins(run_steps(world, 10)), 1);
    world.set_velocity(crate, {0, -400});
    const Vec2 velocity = world.velocity(ball);

    switch_over();
    EXPECT_THAT(world.velocity(ball), is_near(velocity, 1e-3F));
    EXPECT_NEAR(world.spin(ball).degrees(), 90, 1e-3);
    const std::vector<ContactEvent> events = run_steps(world, 20);
    EXPECT_EQ(count_ends(events), 1);
    EXPECT_EQ(count_begins(events), 0);
    EXPECT_NEAR(world.position(ball).x, 550, 0.05);
}

TEST_P(Switch, TilesOneWayBodiesSensorsAndDragsCarryOver) {
    TileGrid grid(200, 2, {16, 16});
    for (int column = 0; column < 200; ++column) grid.set({column, 0}, Tile::solid());
    const BodyId map = world.create({.motion = Motion::fixed, .shape = grid, .position = {0, 400}});
    const BodyId ledge = world.create({.motion = Motion::fixed,
                                       .shape = Shape::box({96, 8}),
                                       .position = {500, 304},
                                       .one_way = true});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({50, 50}),
                  .position = {3000, 380},
                  .sensor = true});
    const BodyId on_tiles = world.create(crate_at({3000, resting_y}));
    const BodyId over_hole = world.create(ball_at({1608, 394}, 6));
    const BodyId rider = world.create(crate_at({480, 284}));
    const BodyId dropper = world.create(crate_at({520, 284}));
    const BodyId held = world.create(crate_at({100, 100}));
    world.grab(held, {100, 100});
    run_steps(world, 20);
    world.drop_through(dropper);
    run_steps(world, 8);
    world.set_tile(map, {100, 0}, Tile::empty());
    world.drag(held, {200, 100});

    switch_over();
    for (const ContactEvent& event : run_seconds(world, 1)) {
        EXPECT_TRUE(event.involves(dropper) || event.involves(over_hole));
        EXPECT_FALSE(event.involves(ledge));
    }
    EXPECT_NEAR(world.position(on_tiles).y, resting_y, 0.5);
    EXPECT_NEAR(world.position(rider).y, 284, 0.5);
    EXPECT_NEAR(world.position(dropper).y, resting_y, 0.5);
    EXPECT_GT(world.position(over_hole).y, 500);
    EXPECT_THAT(world.position(held), is_near({200, 100}, 0.01F));
    EXPECT_THAT(world.bodies_at({480, 284}), testing::ElementsAre(rider));
}

TEST_P(Switch, AHandlerMaySwitch) {
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, resting_y - 5}));
    int calls = 0;
    world.on_contact([&](const ContactEvent&) {
        ++calls;
        switch_over();
    });
    world.on_step([&] {
        if (world.step_count() == 12) switch_over();
    });
    EXPECT_EQ(world.advance(0.25), 15);
    run_seconds(world, 1);
    EXPECT_EQ(calls, 1);
    EXPECT_NEAR(world.position(crate).y, resting_y, 0.5);
}

TEST_P(Switch, AWorldWithNoDynamicBodySimulatesLater) {
    add_floor(world);
    switch_over();
    const BodyId crate = world.create(crate_at({0, 300}));
    run_seconds(world, 2);
    EXPECT_NEAR(world.position(crate).y, resting_y, 0.5);
}

/// Takes `patience` bodies and joints, and then fails.
class FailingSimulator final : public Simulator {
public:
    explicit FailingSimulator(int patience) : patience_(patience) {}

    void add_body(BodyIndex, Motion, const BodyState&, const BodyProperties&) override { take(); }
    void add_joint(JointIndex, const JointSpec&) override { take(); }
    void remove_body(BodyIndex) override {}
    void set_properties(BodyIndex, const BodyProperties&) override {}
    void set_pieces(BodyIndex, std::uint32_t, std::span<const Piece>) override {}
    void set_pose(BodyIndex, const Pose&) override {}
    void set_velocity(BodyIndex, const Velocity&) override {}
    [[nodiscard]] Velocity velocity(BodyIndex) const override { return {}; }
    void apply_force(BodyIndex, Vec2, float) override {}
    void wake(BodyIndex) override {}
    [[nodiscard]] bool awake(BodyIndex) const override { return true; }
    void remove_joint(JointIndex) override {}
    void set_drive(JointIndex, const JointDrive&) override {}
    [[nodiscard]] JointLoad joint_load(JointIndex) const override { return {}; }
    void set_gravity(Vec2) override {}
    void step(StepReport&) override {}

private:
    void take() {
        if (patience_-- == 0) throw Error("the engine is full");
    }

    int patience_;
};

THUD_ON_EVERY_BACKEND(FailedSwitch);

TEST_P(FailedSwitch, TheOldBackendRunsOnAsIfNothingHadHappened) {
    const auto busy_world = [] {
        World world = new_world();
        world.create(
            {.motion = Motion::fixed, .shape = Shape::chain({{-200, 400}, {0, 400}, {200, 400}})});
        const std::vector<BodyId> tower = add_tower(world, 3, {0, floor_top}, 5);
        world.create_joint(JointDef::hinge(tower[0], tower[1], {16, 360}));
        world.create_joint(JointDef::rope(tower[2], {0, 300}, {}, {0, 290}));
        return world;
    };
    World world = busy_world();
    World undisturbed = busy_world();
    Backend failing = world.find_backend("native");
    failing.schema.name = "failing";

    for (int patience = 0; patience < 6; ++patience) {
        failing.make_simulator = [=](const auto&, const auto&, auto&) {
            return std::make_unique<FailingSimulator>(patience);
        };
        EXPECT_ERROR(world.switch_backend(failing), "the engine is full");
        EXPECT_ERROR(world.switch_backend("bocks2d"), "unknown backend");
        run_steps(world, 5);
        run_steps(undisturbed, 5);
        ASSERT_EQ(world.state_hash(), undisturbed.state_hash()) << patience;
    }
    failing.make_detector = [](const auto&) { return std::unique_ptr<Detector>{}; };
    EXPECT_ERROR(world.switch_backend(failing), "no detector");
    EXPECT_EQ(world.backend_name(), GetParam());
    EXPECT_TRUE(world.destroy_joint(world.joints()[1]));
    EXPECT_TRUE(undisturbed.destroy_joint(undisturbed.joints()[1]));
    run_steps(world, 30);
    run_steps(undisturbed, 30);
    EXPECT_EQ(world.state_hash(), undisturbed.state_hash());
}

}  // namespace
}  // namespace thud::test
