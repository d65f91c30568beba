#include <string>
#include <utility>

#include "support/support.hpp"

namespace thud::test {
namespace {

using testing::UnorderedElementsAre;

THUD_ON_EVERY_BACKEND(Frames);

/// Notes each call, with the step count at the time.
class Recorder : public FrameListener {
public:
    explicit Recorder(World& world) : world_(&world) {}

    void before_steps() override { calls_ += "<" + std::to_string(world_->step_count()); }
    void after_steps() override { calls_ += " " + std::to_string(world_->step_count()) + ">"; }
    void world_relocated(World* world) noexcept override { world_ = world; }

    [[nodiscard]] const std::string& calls() const { return calls_; }
    [[nodiscard]] const World* world() const { return world_; }

private:
    World* world_;
    std::string calls_;
};

TEST_P(Frames, AdvanceRunsTheStepsThatTheTimeCallsFor) {
    World world = new_world({.steps_per_second = 100});
    EXPECT_DOUBLE_EQ(world.step_seconds(), 0.01);
    EXPECT_EQ(world.advance(0), 0);
    EXPECT_EQ(world.advance(0.004), 0);
    EXPECT_EQ(world.advance(0.004), 0);
    EXPECT_EQ(world.advance(0.004), 1);
    EXPECT_EQ(world.advance(0.03), 3);
    EXPECT_EQ(world.step_count(), 4U);
    world.step();
    EXPECT_EQ(world.step_count(), 5U);
}

TEST_P(Frames, TimeBeyondAQuarterOfASecondIsDropped) {
    World world = new_world();
    EXPECT_EQ(world.advance(5), 15);
    EXPECT_EQ(world.advance(0), 0);
}

TEST_P(Frames, TheDrawnPoseLiesBetweenTheLastTwoSteps) {
    World world = weightless_world();
    const BodyId ball = world.create({.shape = Shape::circle(8), .velocity = {600, 0}});
    world.advance(2.25 / 60);
    EXPECT_NEAR(world.position(ball).x, 20, tolerance().flight);
    EXPECT_NEAR(world.drawn_pose(ball).position.x, 12.5, tolerance().flight);
    world.step();
    EXPECT_EQ(world.drawn_pose(ball), world.pose(ball));
}

TEST_P(Frames, MovedListsEachMovingBodyOnce) {
    World world = new_world();
    add_floor(world);
    world.create(crate_at({0, resting_y}));
    run_seconds(world, 1.5);
    const BodyId ball = world.create(ball_at({100, 0}));
    const BodyId lift = world.create({.motion = Motion::kinematic, .velocity = {0, -10}});
    world.step();
    world.advance(0.1);
    EXPECT_THAT(std::vector(world.moved().begin(), world.moved().end()),
                UnorderedElementsAre(ball, lift));
}

TEST_P(Frames, AListenerIsCalledAroundEachFrameUntilItIsRemoved) {
    World world = new_world();
    Recorder recorder{world};
    world.add_listener(recorder);
    world.step();
    world.advance(0);
    world.advance(2.5 / 60);
    world.remove_listener(recorder);
    world.step();
    EXPECT_EQ(recorder.calls(), "<0 1><1 1><1 3>");
}

TEST_P(Frames, AListenerLearnsWhereItsWorldWent) {
    World first = new_world();
    Recorder recorder{first};
    first.add_listener(recorder);
    {
        const World second = std::move(first);
        EXPECT_EQ(recorder.world(), &second);
    }
    EXPECT_EQ(recorder.world(), nullptr);
}

TEST_P(Frames, TheWorldReportsItsSettings) {
    const World world = new_world({.pixels_per_meter = 100});
    EXPECT_EQ(world.backend_name(), GetParam());
    EXPECT_EQ(world.config().backend, GetParam());
    EXPECT_EQ(world.config().gravity.value_or(Vec2{}), (Vec2{0, default_gravity}));
    EXPECT_FLOAT_EQ(world.contact_tolerance(), 2);
    EXPECT_FLOAT_EQ(new_world().contact_tolerance(), 1);
}

}  // namespace
}  // namespace thud::test
