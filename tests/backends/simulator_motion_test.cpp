#include <cmath>

#include "backends/rig.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(SimulatorMotion);

TEST_P(SimulatorMotion, EveryKindOfPieceRestsFlushAndSleeps) {
    const std::vector<Convex> shapes{
        Convex::box({}, {16, 16}),
        Convex::box({}, {50, 0.1F}),
        Convex::circle({}, 16),
        Convex::circle({}, 0.5F),
        Convex::capsule({-20, 0}, {20, 0}, {1, 0}, 8),
        Convex::capsule({-20, 0}, {20, 0}, {1, 0}, 0.5F),
    };
    for (const Convex& shape : shapes) {
        Rig rig{GetParam()};
        rig.add_ground();
        const float half_height = bounds_of(shape.view()).max.y;
        const BodyIndex body = rig.add_crate({0, -half_height - 3}, {shape});
        rig.run(120);
        EXPECT_NEAR(rig.position(body).y, -half_height, 0.26F) << shape.count << " vertices";
        EXPECT_FALSE(rig->awake(body)) << shape.count << " vertices";
    }
}

TEST_P(SimulatorMotion, ExtremeSizesAndMassesRest) {
    for (const float side : {0.01F, 1.0F, 1e4F}) {
        for (const float density : {limits::min_density, limits::max_density}) {
            Rig rig{GetParam()};
            rig.add(Motion::fixed, {}, Rig::box({0, 1000}, {2e4F, 1000}), {.root_friction = 1});
            const float mass = density * side * side;
            const BodyIndex body =
                rig.add(Motion::dynamic, {{{0, -side / 2}}}, Rig::box({}, Vec2{side, side} / 2),
                        {.mass = {mass, {}, mass * side * side / 6}, .root_friction = 1});
            rig.run(60);
            EXPECT_NEAR(rig.position(body).y, -side / 2, tolerance().rest)
                << side << ' ' << density;
        }
    }
}

TEST_P(SimulatorMotion, ASmallShapeFarFromItsOriginTurnsAboutItself) {
    Rig rig{GetParam(), {}};
    const Vec2 center{1600, 0};
    const BodyIndex body = rig.add(Motion::dynamic, {{{}, {0, 1}}, {{}, 3}},
                                   {Convex::circle(center, 1)}, {.mass = {3, center, 1.5F}});
    rig.run(60);
    EXPECT_THAT(to_world(rig.pose(body), center), is_near({0, 1600}, 0.05F));
    EXPECT_NEAR(rig.pose(body).rotation.sin, std::cos(3), 1e-3);
}

TEST_P(SimulatorMotion, NewPropertiesKeepThePoseTheVelocityAndThePieces) {
    Rig rig{GetParam()};
    rig.add_ground();
    const BodyIndex crate = rig.add_crate({0, -16});
    rig.run(5);
    rig->set_velocity(crate, {{100, 0}, 0});
    rig->set_properties(crate, {.mass = {50, {5, 9}, 0}, .root_friction = 0});
    EXPECT_THAT(rig->velocity(crate).linear, is_near({100, 0}, 1e-4F));
    rig->set_velocity(crate, {{100, 0}, 5});
    rig.run(60);
    EXPECT_THAT(rig.position(crate), is_near({100, -16}, tolerance().rest));
    EXPECT_NEAR(rig.pose(crate).rotation.sin, 0, 1e-3);
}

TEST_P(SimulatorMotion, AForceActsThroughoutOneStep) {
    Rig rig{GetParam(), {}};
    const BodyIndex crate = rig.add_crate({});
    const MassProperties mass = Rig::crate_properties().mass;
    rig->apply_force(crate, {600 * mass.mass, 0}, 60 * mass.inertia);
    rig.run(3);
    EXPECT_THAT(rig->velocity(crate).linear, is_near({10, 0}, 1e-3F));
    EXPECT_NEAR(rig->velocity(crate).angular, 1, 1e-3);
}

TEST_P(SimulatorMotion, AForceAloneDoesNotKeepABodyAwake) {
    Rig rig{GetParam(), {}};
    const BodyIndex crate = rig.add_crate({});
    for (int i = 0; i < 40 && rig->awake(crate); ++i) {
        rig->apply_force(crate, {1, 0}, 0);
        rig.run();
    }
    EXPECT_FALSE(rig->awake(crate));
    EXPECT_EQ(rig->velocity(crate), Velocity{});
}

TEST_P(SimulatorMotion, WakingRestartsTheTimeToSleep) {
    Rig rig{GetParam(), {}};
    const BodyIndex crate = rig.add_crate({});
    rig.run(25);
    rig->wake(crate);
    rig.run(25);
    EXPECT_TRUE(rig->awake(crate));
    rig.run(10);
    EXPECT_FALSE(rig->awake(crate));
}

TEST_P(SimulatorMotion, ARiderSleepsOnlyWhileItsPlatformStandsStill) {
    Rig rig{GetParam()};
    const BodyIndex platform = rig.add_ground(Motion::kinematic);
    const BodyIndex crate = rig.add_crate({0, -16});
    for (int trip = 1; trip <= 2; ++trip) {
        rig.run(60);
        EXPECT_FALSE(rig->awake(crate));
        rig->set_velocity(platform, {{0.25F, 0}, 0});
        rig.run(240);
        EXPECT_TRUE(rig->awake(crate));
        EXPECT_NEAR(rig.position(crate).x, trip, 0.1F);
        rig->set_velocity(platform, {});
    }
}

TEST_P(SimulatorMotion, AFastBodyIsNotSlowed) {
    Rig rig{GetParam(), {}};
    const BodyIndex crate = rig.add_crate({});
    rig->set_velocity(crate, {{limits::speed, 0}, 1000});
    rig.run(3);
    EXPECT_NEAR(rig.position(crate).x, limits::speed / 20, 5);
    EXPECT_NEAR(rig->velocity(crate).angular, 1000, 0.01F);
}

TEST_P(SimulatorMotion, AWallHoldsAVelocityThatIsSetAtEveryStep) {
    Rig rig{GetParam(), {}};
    rig.add(Motion::fixed, {}, Rig::box({100, 0}, {16, 100}), {});
    const BodyIndex crate = rig.add_crate({});
    for (int i = 0; i < 120; ++i) {
        rig->set_velocity(crate, {{200, 0}, 0});
        rig.run();
    }
    EXPECT_NEAR(rig.position(crate).x, 68, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
