#include <limits>
#include <vector>

#include "conformance/world_state.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// A busy world with a sleeping crate in it.
struct Scene {
    explicit Scene(World empty) : world(std::move(empty)) {
        run_seconds(world, 1);
        world.destroy(stale);
        world.advance(0.02);
    }

    World world;
    BodyId floor = add_floor(world);
    BodyId crate = world.create(crate_at({0, resting_y}));
    BodyId ball = world.create(ball_at({10, -400}));
    BodyId lift = world.create(
        {.motion = Motion::kinematic, .shape = Shape::box({40, 8}), .velocity = {50, 0}});
    BodyId stale = world.create(crate_at({200, resting_y}));
};

/// After each test, its world must equal a twin that was spared the bad calls, and go on doing so.
class BadInput : public BackendTest, protected Scene {
protected:
    BadInput() : Scene(new_world()) {}

    void TearDown() override {
        Scene twin{new_world()};
        EXPECT_EQ(state_of(world), state_of(twin.world));
        for (World* each : {&world, &twin.world}) {
            each->create(ball_at({300, 300}));
            for (int frame = 0; frame < 10; ++frame) each->advance(0.07);
        }
        EXPECT_EQ(state_of(world), state_of(twin.world));
    }
};

INSTANTIATE_TEST_SUITE_P(On, BadInput, testing::ValuesIn(backend_names()),
                         [](const auto& backend) { return backend.param; });

TEST_P(BadInput, ADefinitionWithANumberThatIsNotFiniteOrTooLargeIsRefused) {
    for (const float bad : {nan, infinity, -infinity, 1e12F, -1e12F}) {
        SCOPED_TRACE(bad);
        EXPECT_ERROR(world.create({.position = {bad, 0}}), "position");
        EXPECT_ERROR(world.create({.position = {0, bad}}), "position");
        EXPECT_ERROR(world.create({.velocity = {0, bad}}), "velocity");
        EXPECT_ERROR(world.create({.spin = radians(bad)}), "spin");
        EXPECT_ERROR(world.create({.density = bad}), "density");
        EXPECT_ERROR(world.create({.friction = bad}), "friction");
        EXPECT_ERROR(world.create({.restitution = bad}), "restitution");
        EXPECT_ERROR(world.create({.linear_damping = bad}), "linear_damping");
        EXPECT_ERROR(world.create({.angular_damping = bad}), "angular_damping");
        EXPECT_ERROR(world.create({.gravity_scale = bad}), "gravity_scale");
    }
    EXPECT_ERROR(world.create({.angle = radians(nan)}), "angle");
    EXPECT_ERROR(world.create({.angle = radians(infinity)}), "angle");
}

TEST_P(BadInput, AnEditWithANumberThatIsNotFiniteOrTooLargeIsRefused) {
    for (const float bad : {nan, infinity, -infinity, 1e30F, -1e30F}) {
        SCOPED_TRACE(bad);
        EXPECT_ERROR(world.teleport(crate, {bad, 0}), "position");
        EXPECT_ERROR(world.move_to(lift, {0, bad}), "position");
        EXPECT_ERROR(world.set_velocity(crate, {bad, 0}), "velocity");
        EXPECT_ERROR(world.set_spin(crate, radians(bad)), "spin");
        EXPECT_ERROR(world.apply_impulse(crate, {bad, 0}), "impulse");
        EXPECT_ERROR(world.apply_impulse(crate, {1, 0}, {0, bad}), "point");
        EXPECT_ERROR(world.apply_force(crate, {0, bad}), "force");
        EXPECT_ERROR(world.apply_force(crate, {1, 0}, {0, bad}), "point");
        EXPECT_ERROR(world.apply_torque(crate, bad), "torque");
        EXPECT_ERROR(world.set_density(crate, bad), "density");
        EXPECT_ERROR(world.set_friction(crate, bad), "friction");
        EXPECT_ERROR(world.set_restitution(crate, bad), "restitution");
        EXPECT_ERROR(world.set_linear_damping(crate, bad), "damping");
        EXPECT_ERROR(world.set_angular_damping(crate, bad), "damping");
        EXPECT_ERROR(world.set_gravity_scale(crate, bad), "gravity_scale");
        EXPECT_ERROR(world.set_gravity({0, bad}), "gravity");
    }
    EXPECT_ERROR(world.teleport(crate, {50, 50}, radians(nan)), "angle");
    EXPECT_ERROR(world.move_to(lift, {50, 50}, radians(nan)), "angle");
}

TEST_P(BadInput, AMaterialOutOfRangeIsRefusedWithItsValue) {
    EXPECT_ERROR(world.create({.density = 0}), "density", "0");
    EXPECT_ERROR(world.set_density(crate, -2), "density", "-2");
    EXPECT_ERROR(world.set_friction(crate, -0.5F), "friction", "-0.5");
    EXPECT_ERROR(world.set_restitution(crate, 1.5F), "restitution", "1.5");
    EXPECT_ERROR(world.set_restitution(crate, -0.25F), "restitution", "-0.25");
    EXPECT_ERROR(world.set_linear_damping(crate, -3), "damping", "-3");
    EXPECT_ERROR(world.set_angular_damping(crate, -4), "damping", "-4");
}

TEST_P(BadInput, AFrameTimeThatIsNegativeOrNotFiniteIsRefused) {
    for (const float bad : {nan, infinity, -0.01F}) EXPECT_ERROR(world.advance(bad), "seconds");
}

TEST_P(BadInput, ASizeThatIsNotPositiveIsRefused) {
    EXPECT_ERROR(world.create({.shape = Shape::box({-32, 32})}), "-32");
    for (const float bad : {-8.0F, 0.0F, 0.001F, nan, infinity}) {
        EXPECT_ERROR(world.create({.shape = Shape::box({32, bad})}), "size");
        EXPECT_ERROR(world.set_shape(crate, Shape::circle(bad)), "radius");
    }
}

TEST_P(BadInput, ADegeneratePolygonIsRefused) {
    const std::vector<std::vector<Vec2>> outlines{
        {},
        {{0, 0}, {10, 0}},
        {{5, 5}, {5, 5}, {5, 5}},
        {{0, 0}, {10, 10}, {20, 20}},
        {{0, 0}, {10, 0}, {0, nan}},
        {{0, 0}, {10, 10}, {10, 0}, {0, 10}},
    };
    for (const std::vector<Vec2>& outline : outlines) {
        EXPECT_ERROR(world.create({.shape = Shape::polygon(outline)}), "polygon");
    }
}

TEST_P(BadInput, AnOperationThatDoesNotSuitTheMotionIsRefused) {
    EXPECT_ERROR(world.create({.motion = Motion::fixed, .velocity = {1, 0}}), "velocity", "fixed");
    EXPECT_ERROR(world.create({.motion = Motion::fixed, .spin = radians(1)}), "spin", "fixed");
    EXPECT_ERROR(world.set_velocity(floor, {1, 0}), "fixed");
    EXPECT_ERROR(world.set_spin(floor, radians(1)), "fixed");
    for (const BodyId body : {floor, crate}) EXPECT_ERROR(world.move_to(body, {}), "kinematic");
    for (const BodyId body : {floor, lift}) {
        EXPECT_ERROR(world.apply_impulse(body, {1, 0}), "dynamic");
        EXPECT_ERROR(world.apply_impulse(body, {1, 0}, {}), "dynamic");
        EXPECT_ERROR(world.apply_force(body, {1, 0}), "dynamic");
        EXPECT_ERROR(world.apply_force(body, {1, 0}, {}), "dynamic");
        EXPECT_ERROR(world.apply_torque(body, 1), "dynamic");
    }
}

TEST_P(BadInput, EveryReadRefusesAStaleHandle) {
    EXPECT_ERROR(world.definition(stale), "stale");
    EXPECT_ERROR(world.contacts(stale), "stale");
    EXPECT_ERROR(world.pose(stale), "stale");
    EXPECT_ERROR(world.drawn_pose(stale), "stale");
    EXPECT_ERROR(world.position(stale), "stale");
    EXPECT_ERROR(world.angle(stale), "stale");
    EXPECT_ERROR(world.bounds(stale), "stale");
    EXPECT_ERROR(world.velocity(stale), "stale");
    EXPECT_ERROR(world.spin(stale), "stale");
    EXPECT_ERROR(world.mass(stale), "stale");
    EXPECT_ERROR(world.asleep(stale), "stale");
    EXPECT_ERROR(world.motion(stale), "stale");
    EXPECT_ERROR(world.shape(stale), "stale");
    EXPECT_ERROR(world.enabled(stale), "stale");
    EXPECT_ERROR(world.filter(stale), "stale");
    EXPECT_ERROR(world.user(stale), "stale");
    EXPECT_ERROR(world.position({}), "handle");
    EXPECT_ERROR(world.position({.index = 1000, .generation = 1}), "handle");
}

TEST_P(BadInput, EveryEditRefusesAStaleHandle) {
    EXPECT_ERROR(world.teleport(stale, {}), "stale");
    EXPECT_ERROR(world.teleport(stale, {}, {}), "stale");
    EXPECT_ERROR(world.move_to(stale, {}), "stale");
    EXPECT_ERROR(world.move_to(stale, {}, {}), "stale");
    EXPECT_ERROR(world.set_velocity(stale, {}), "stale");
    EXPECT_ERROR(world.set_spin(stale, {}), "stale");
    EXPECT_ERROR(world.apply_impulse(stale, {}), "stale");
    EXPECT_ERROR(world.apply_impulse(stale, {}, {}), "stale");
    EXPECT_ERROR(world.apply_force(stale, {}), "stale");
    EXPECT_ERROR(world.apply_force(stale, {}, {}), "stale");
    EXPECT_ERROR(world.apply_torque(stale, 0), "stale");
    EXPECT_ERROR(world.wake(stale), "stale");
    EXPECT_ERROR(world.set_motion(stale, Motion::fixed), "stale");
    EXPECT_ERROR(world.set_shape(stale, {}), "stale");
    EXPECT_ERROR(world.set_density(stale, 1), "stale");
    EXPECT_ERROR(world.set_friction(stale, 1), "stale");
    EXPECT_ERROR(world.set_restitution(stale, 1), "stale");
    EXPECT_ERROR(world.set_linear_damping(stale, 1), "stale");
    EXPECT_ERROR(world.set_angular_damping(stale, 1), "stale");
    EXPECT_ERROR(world.set_gravity_scale(stale, 1), "stale");
    EXPECT_ERROR(world.set_fixed_rotation(stale, true), "stale");
    EXPECT_ERROR(world.set_sensor(stale, true), "stale");
    EXPECT_ERROR(world.set_enabled(stale, true), "stale");
    EXPECT_ERROR(world.set_filter(stale, {}), "stale");
    EXPECT_ERROR(world.set_user(stale, {}), "stale");
}

TEST_P(BadInput, AnUnknownBackendIsRefusedWithTheChoices) {
    EXPECT_ERROR(world = make_world({.backend = "bullet"}), "bullet", GetParam());
}

TEST_P(BadInput, ABrokenConfigIsRefusedWithItsKey) {
    EXPECT_ERROR(world = new_world({.gravity = Vec2{0, nan}}), "gravity");
    EXPECT_ERROR(world = new_world({.steps_per_second = 0}), "steps_per_second", "0");
    EXPECT_ERROR(world = new_world({.steps_per_second = nan}), "steps_per_second");
    EXPECT_ERROR(world = new_world({.pixels_per_meter = -50}), "pixels_per_meter", "-50");
    EXPECT_ERROR(world = new_world({.threads = 0}), "threads");
    EXPECT_ERROR(world = new_world({.threads = 100'000}), "threads");
    EXPECT_ERROR(world = new_world({.tuning = {{GetParam(), {{"wobble", 1}}}}}), "wobble");
    EXPECT_ERROR(world = new_world({.tuning = {{GetParam(), {{"substeps", 0}}}}}), "substeps");
}

}  // namespace
}  // namespace thud::test
