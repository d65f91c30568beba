// What the native solver promises beyond the engines.

#include <random>

#include "joints/rigs.hpp"

namespace thud::test {
namespace {

struct Beam {
    std::vector<BodyId> boxes;
    std::vector<JointId> welds;
};

/// Along x from the origin. Every other weld is made the other way round.
Beam add_beam(World& world, int length, bool anchored, BodyId anchor = {}) {
    Beam beam;
    for (int i = 0; i < length; ++i) {
        const float left = crate_size * static_cast<float>(i);
        const BodyId before = i == 0 ? anchor : beam.boxes.back();
        const BodyId box = beam.boxes.emplace_back(world.create(crate_at({left + 16, 0})));
        if (i == 0 && !anchored) continue;
        JointDef def = i % 2 == 0 ? JointDef::weld(box, before) : JointDef::weld(before, box);
        def.anchor = Vec2{left, 0};
        beam.welds.push_back(world.create_joint(def));
    }
    return beam;
}

World native_world(Vec2 gravity = {0, default_gravity}) {
    return make_world({.backend = "native", .gravity = gravity});
}

TEST(NativeWelds, ALongBeamStaysStraightAndEachWeldCarriesAllBeyondIt) {
    World world = native_world();
    const Beam beam = add_beam(world, 20, true);
    for (int step = 0; step < 60; ++step) {
        world.step();
        ASSERT_THAT(world.position(beam.boxes.back()), is_near({624, 0}, 0.01F));
    }
    EXPECT_TRUE(all_asleep(world, beam.boxes));
    for (std::size_t i = 0; i < beam.welds.size(); ++i) {
        const JointState state = world.joint_state(beam.welds[i]);
        const auto beyond = static_cast<float>(20 - i);
        const float load = weight(world, beam.boxes[0]) * beyond * (i % 2 == 0 ? -1.0F : 1.0F);
        EXPECT_NEAR(state.force.y / load, 1, 1e-3) << i;
        EXPECT_NEAR(state.torque / load, 16 * beyond, 0.1) << i;
    }
}

TEST(NativeWelds, AFreeBeamThatIsStruckMovesAsOneBodyWould) {
    World world = native_world({});
    const Beam beam = add_beam(world, 9, false);
    const float mass = 9 * world.mass(beam.boxes[0]);
    world.apply_impulse(beam.boxes.back(), {0, 50 * mass});
    run_seconds(world, 3);
    const float spin = 50 * 128 / ((288.0F * 288 + 32 * 32) / 12);
    EXPECT_THAT(world.position(beam.boxes[4]), is_near({144, 150}, 0.1F));
    for (const BodyId box : beam.boxes) EXPECT_NEAR(world.spin(box).radians(), spin, 0.01 * spin);
}

TEST(NativeWelds, ABeamFollowsAKinematicAnchorAndLandsFlatWhenLetGo) {
    World world = native_world();
    add_floor(world);
    const BodyId hand =
        world.create({.motion = Motion::kinematic, .velocity = {50, 0}, .spin = degrees(30)});
    const Beam beam = add_beam(world, 8, true, hand);
    run_seconds(world, 1);
    EXPECT_THAT(to_local(world.pose(hand), world.position(beam.boxes.back())),
                is_near({240, 0}, 0.1F));

    world.destroy(hand);
    run_seconds(world, 5);
    for (const BodyId box : beam.boxes) EXPECT_NEAR(world.position(box).y, resting_y, 0.1);
    EXPECT_TRUE(all_asleep(world, beam.boxes));
}

TEST(NativeWelds, ABeamHeldAtBothEndsSharesItsWeightBetweenThem) {
    World world = native_world();
    const Beam beam = add_beam(world, 8, true);
    JointDef far_end = JointDef::weld(beam.boxes.back(), {});
    far_end.anchor = Vec2{256, 0};
    const JointId weld = world.create_joint(far_end);
    run_seconds(world, 3);
    EXPECT_NEAR(world.joint_state(weld).force.y / weight(world, beam.boxes[0]), -4, 0.1);
}

TEST(NativeChains, ThirtyLinksWithAThousandfoldWeightStretchUnderThreePercent) {
    for (const JointKind kind : {JointKind::hinge, JointKind::rod, JointKind::rope}) {
        for (const auto& [size, tilt] :
             {std::pair{Vec2{20, 4}, 0.0}, {Vec2{20, 4}, 90.0}, {Vec2{12, 6}, 45.0}}) {
            World world = native_world();
            const Vec2 along = rotate(degrees(tilt).rotation(), {1, 0});
            const float between = has_length(kind) ? 2 : 0;
            std::vector<JointId> joints;
            BodyId link;
            for (int i = 0; i < 30; ++i) {
                const float x = size.x * static_cast<float>(i);
                const BodyId base = link;
                link = world.create({.shape = Shape::box(size),
                                     .position = along * (x + size.x / 2),
                                     .angle = degrees(tilt),
                                     .density = i == 29 ? 1000.0F : 1.0F,
                                     .filter = {.group = -1}});
                JointDef def{.kind = kind, .body = link, .base = base, .anchor = along * x};
                if (has_length(kind)) def.base_anchor = along * (x - between);
                joints.push_back(world.create_joint(def));
            }
            float worst = 0;
            for (int step = 0; step < 300; ++step) {
                world.step();
                float stretch = 0;
                for (const JointId joint : joints)
                    stretch += world.joint_state(joint).length - between;
                worst = std::max(worst, stretch);
            }
            EXPECT_LT(worst / (30 * size.x), 0.03) << static_cast<int>(kind) << ", " << tilt;
        }
    }
}

TEST(NativeHinges, AStrongMotorStopsAtTheLimit) {
    for (const double speed : {600.0, -2400.0}) {
        World world = native_world();
        const BodyId flipper = world.create({.shape = Shape::box({90, 10}), .position = {45, 0}});
        world.create(ball_at({75, speed > 0 ? 13.0F : -13.0F}));
        world.create_joint({.body = flipper,
                            .anchor = Vec2{},
                            .angle_limits = AngleLimits{degrees(-50), degrees(50)},
                            .motor = Motor::turning(degrees(speed), 1e11F)});
        double farthest = 0;
        for (int step = 0; step < 15; ++step) {
            world.step();
            farthest = std::max(farthest, std::abs(double{world.angle(flipper).degrees()}));
        }
        EXPECT_NEAR(farthest, 50, 0.05) << speed;
    }
}

TEST(NativeChains, AThousandfoldWeightNeverFlingsAChain) {
    for (const JointKind kind : {JointKind::hinge, JointKind::rod, JointKind::rope}) {
        World world = native_world();
        BodyId link;
        for (int i = 0; i < 20; ++i) {
            const float x = 20 * static_cast<float>(i);
            const BodyId base = link;
            link = world.create({.shape = Shape::box({20, 4}),
                                 .position = {x + 10, 0},
                                 .density = i == 19 ? 1000.0F : 1.0F});
            JointDef def{.kind = kind, .body = link, .base = base, .anchor = Vec2{x, 0}};
            if (has_length(kind)) def.base_anchor = Vec2{x - 2, 0};
            world.create_joint(def);
        }
        for (int step = 0; step < 600; ++step) {
            world.step();
            // It never has more energy than it was let go with.
            const float fall = std::max(world.position(link).y, 0.0F) + 20;
            ASSERT_LT(length_squared(world.velocity(link)), 2 * default_gravity * fall) << step;
            ASSERT_LT(length(world.position(link)), 1200) << step;
        }
    }
}

TEST(NativeChains, LightLinksBetweenThousandfoldWeightsHoldTogether) {
    constexpr std::array kinds{JointKind::hinge, JointKind::rod, JointKind::rope, JointKind::weld};
    for (unsigned seed = 0; seed < 16; ++seed) {
        std::mt19937 random(seed);
        World world = native_world();
        const Vec2 size{static_cast<float>(10 + random() % 30),
                        static_cast<float>(4 + random() % 6)};
        BodyId link;
        for (int i = 0; i < 12; ++i) {
            const float x = size.x * static_cast<float>(i);
            const BodyId base = link;
            link = world.create({.shape = i % 4 == 2 ? Shape::circle(size.y / 2) : Shape::box(size),
                                 .position = {x + size.x / 2, 0},
                                 .density = i % 2 == 1 ? 1000.0F : 1.0F});
            JointDef def{.kind = kinds.at(seed % kinds.size()),
                         .body = link,
                         .base = base,
                         .anchor = Vec2{x, 0}};
            if (has_length(def.kind)) def.base_anchor = Vec2{x - 2, 0};
            world.create_joint(def);
        }
        // In free fall it would go 17,000 px.
        for (int step = 0; step < 360; ++step) {
            world.step();
            ASSERT_LT(length(world.position(link)), 2000) << seed;
            ASSERT_LT(length(world.velocity(link)), 5000) << seed;
        }
    }
}

// Each foot is a fiftieth as heavy as the box, and is what the floor stops.
TEST(NativeWelds, ABoxOnSmallWeldedFeetLandsWithoutABounce) {
    for (const double rate : {30, 60, 120}) {
        for (const float drop : {150.0F, 400.0F}) {
            World world = make_world({.backend = "native", .steps_per_second = rate});
            world.create({.motion = Motion::fixed,
                          .shape = Shape::box({9000, 100}),
                          .position = {0, drop + 98}});
            const BodyId box = world.create({.shape = Shape::box({80, 80})});
            for (const float x : {-30.0F, 30.0F}) {
                const BodyId foot =
                    world.create({.shape = Shape::box({16, 8}), .position = {x, 44}});
                world.create_joint(JointDef::weld(foot, box));
            }
            float fastest_down = 0;
            float fastest_up = 0;
            for (int step = 0; step < 2 * rate; ++step) {
                world.step();
                fastest_down = std::max(fastest_down, world.velocity(box).y);
                fastest_up = std::max(fastest_up, -world.velocity(box).y);
            }
            EXPECT_LT(fastest_up, fastest_down / 4) << rate << ", from " << drop;
            EXPECT_NEAR(world.position(box).y, drop, 0.5F) << rate << ", from " << drop;
        }
    }
}

}  // namespace
}  // namespace thud::test
