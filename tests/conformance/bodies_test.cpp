#include <tuple>
#include <utility>

#include "support/support.hpp"

namespace thud::test {
namespace {

using testing::ElementsAre;

THUD_ON_EVERY_BACKEND(Bodies);

TEST_P(Bodies, AHandleStaysStaleWhenItsSlotIsUsedAgain) {
    World world = new_world();
    const BodyId first = world.create(crate_at({0, 0}));
    EXPECT_TRUE(world.contains(first));
    EXPECT_TRUE(world.destroy(first));
    const BodyId second = world.create(crate_at({50, 0}));
    EXPECT_EQ(second.index, first.index);
    EXPECT_FALSE(world.contains(first));
    EXPECT_FALSE(world.destroy(first));
    EXPECT_TRUE(world.contains(second));
}

TEST_P(Bodies, TheDefaultHandleNamesNothing) {
    World world = new_world();
    add_floor(world);
    EXPECT_FALSE(world.contains({}));
    EXPECT_FALSE(world.destroy({}));
    EXPECT_FALSE(world.contains({.index = 99, .generation = 1}));
    EXPECT_EQ(world.body_count(), 1U);
}

TEST_P(Bodies, TheyAreListedByIndex) {
    World world = new_world();
    const std::vector<BodyId> tower = add_tower(world, 4);
    world.destroy(tower[1]);
    EXPECT_THAT(world.bodies(), ElementsAre(tower[0], tower[2], tower[3]));
    const BodyId floor = add_floor(world);
    EXPECT_THAT(world.bodies(), ElementsAre(tower[0], floor, tower[2], tower[3]));
    EXPECT_EQ(world.body_count(), 4U);
}

TEST_P(Bodies, ANewBodyInheritsNothingFromItsSlot) {
    World world = weightless_world();
    const BodyId old = world.create({.shape = Shape::circle(5), .linear_damping = 5});
    world.apply_force(old, {1e5F, 0});
    world.destroy(old);
    const BodyId fresh = world.create({.shape = Shape::circle(5), .velocity = {0, 60}});
    run_seconds(world, 1);
    EXPECT_THAT(world.position(fresh), is_near({0, 60}, tolerance().flight));
}

const BodyDef& unusual_def() {
    static const BodyDef def{.motion = Motion::kinematic,
                             .shape = Shape::box({10, 20}),
                             .position = {12, -34},
                             .angle = degrees(30),
                             .velocity = {5, 6},
                             .spin = radians(2),
                             .density = 3,
                             .friction = 0.25F,
                             .restitution = 0.75F,
                             .linear_damping = 0.5F,
                             .angular_damping = 1.5F,
                             .gravity_scale = -2,
                             .sensor = true,
                             .enabled = false,
                             .filter = {.group = -3, .category = 4, .mask = 5},
                             .user = UserData::from_id(77)};
    return def;
}

void expect_unusual(const World& world, BodyId body) {
    const auto exact_fields = [](const BodyDef& def) {
        return std::tuple{
            def.motion,        def.shape.area(),    def.density,
            def.friction,      def.restitution,     def.linear_damping,
            def.gravity_scale, def.angular_damping, def.sensor,
            def.enabled,       def.fixed_rotation,  def.filter == unusual_def().filter,
            def.user.id()};
    };
    const BodyDef def = world.definition(body);
    EXPECT_TRUE(exact_fields(def) == exact_fields(unusual_def()));
    EXPECT_EQ(def.position, unusual_def().position);
    EXPECT_EQ(def.velocity, unusual_def().velocity);
    EXPECT_NEAR(def.angle.degrees(), 30, 0.001);
    EXPECT_FLOAT_EQ(def.spin.radians(), 2);

    EXPECT_EQ(world.motion(body), Motion::kinematic);
    EXPECT_EQ(world.shape(body).area(), 200);
    EXPECT_FALSE(world.enabled(body));
    EXPECT_TRUE(world.filter(body) == unusual_def().filter);
    EXPECT_EQ(world.user(body).id(), 77U);
}

TEST_P(Bodies, ADefinitionReadsBackAsItWasGiven) {
    World world = new_world();
    expect_unusual(world, world.create(unusual_def()));
}

TEST_P(Bodies, EachSetterSetsTheFieldOfItsName) {
    World world = new_world();
    const BodyId body = world.create(ball_at({0, 0}));
    const BodyDef& def = unusual_def();
    world.set_motion(body, def.motion);
    world.set_shape(body, def.shape);
    world.teleport(body, def.position, def.angle);
    world.set_velocity(body, def.velocity);
    world.set_spin(body, def.spin);
    world.set_density(body, def.density);
    world.set_friction(body, def.friction);
    world.set_restitution(body, def.restitution);
    world.set_linear_damping(body, def.linear_damping);
    world.set_angular_damping(body, def.angular_damping);
    world.set_gravity_scale(body, def.gravity_scale);
    world.set_sensor(body, def.sensor);
    world.set_enabled(body, def.enabled);
    world.set_filter(body, def.filter);
    world.set_user(body, def.user);
    expect_unusual(world, body);
}

TEST_P(Bodies, ADefinitionRemakesAMovingBody) {
    World world = new_world();
    const BodyId body = world.create({.shape = Shape::box({20, 10}).anchored({0, 0}),
                                      .velocity = {50, -200},
                                      .spin = radians(3)});
    run_steps(world, 20);
    World other = new_world();
    const BodyId copy = other.create(world.definition(body));
    run_steps(world, 20);
    run_steps(other, 20);
    EXPECT_THAT(other.position(copy), is_near(world.position(body), tolerance().flight));
}

TEST_P(Bodies, BoundsAreTightAndUpright) {
    World world = new_world();
    const BodyId triangle = world.create({.shape = Shape::polygon({{0, 0}, {30, 0}, {0, 10}}),
                                          .position = {100, 100},
                                          .angle = degrees(90)});
    EXPECT_THAT(world.bounds(triangle).min, is_near({90, 100}, tolerance().query));
    EXPECT_THAT(world.bounds(triangle).max, is_near({100, 130}, tolerance().query));
}

TEST_P(Bodies, ATeleportKeepsTheVelocityAndTheAngle) {
    World world = weightless_world();
    const BodyId body = world.create({.shape = Shape::box({20, 10}).anchored({0, 0}),
                                      .angle = degrees(40),
                                      .velocity = {60, 0}});
    world.step();
    world.teleport(body, {500, 500});
    EXPECT_EQ(world.position(body), (Vec2{500, 500}));
    world.step();
    EXPECT_THAT(world.position(body), is_near({501, 500}, tolerance().flight));
    EXPECT_NEAR(world.angle(body).degrees(), 40, 0.01);
    world.teleport(body, {0, 0}, degrees(270));
    world.step();
    EXPECT_THAT(world.position(body), is_near({1, 0}, tolerance().flight));
    EXPECT_NEAR(world.angle(body).degrees(), -90, 0.01);
}

TEST_P(Bodies, ADisabledBodyStandsStillAndThenCarriesOn) {
    for (const Motion motion : {Motion::dynamic, Motion::kinematic}) {
        World world = weightless_world();
        const BodyId body =
            world.create({.motion = motion, .shape = Shape::circle(5), .velocity = {60, 0}});
        run_steps(world, 10);
        world.set_enabled(body, false);
        run_steps(world, 60);
        EXPECT_THAT(world.position(body), is_near({10, 0}, tolerance().flight));
        EXPECT_THAT(world.velocity(body), is_near({60, 0}, tolerance().flight));
        world.set_enabled(body, true);
        run_steps(world, 10);
        EXPECT_THAT(world.position(body), is_near({20, 0}, tolerance().flight));
    }
}

TEST_P(Bodies, ABodyFallsOnlyWhileItIsDynamic) {
    World world = new_world();
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, 200}));
    run_steps(world, 10);
    world.set_motion(crate, Motion::fixed);
    const Vec2 frozen = world.position(crate);
    run_steps(world, 10);
    EXPECT_EQ(world.position(crate), frozen);
    EXPECT_EQ(world.velocity(crate), Vec2{});
    world.set_motion(crate, Motion::dynamic);
    run_seconds(world, 2);
    EXPECT_THAT(world.position(crate), is_near({0, resting_y}, tolerance().rest));
}

TEST_P(Bodies, ASleepingBodySettlesOnItsNewShape) {
    World world = new_world();
    add_floor(world);
    const BodyId body = world.create(crate_at({0, resting_y}));
    for (const float radius : {8.0F, 20.0F}) {
        run_seconds(world, 1.5);
        world.set_shape(body, Shape::circle(radius));
        run_seconds(world, 1.5);
        EXPECT_NEAR(world.position(body).y, floor_top - radius, tolerance().rest);
    }
}

TEST_P(Bodies, TheyCarryOnInAWorldThatWasMoved) {
    World first = new_world();
    add_floor(first);
    const BodyId crate = first.create(crate_at({0, 300}));
    run_steps(first, 5);
    World second = std::move(first);
    run_steps(second, 5);
    first = std::move(second);
    EXPECT_EQ(count_begins(run_seconds(first, 2)), 1);
    EXPECT_NEAR(first.position(crate).y, resting_y, tolerance().rest);
}

}  // namespace
}  // namespace thud::test
