// Numbers that only a solver can make, because every call refuses them.

#include <limits>

#include <thud/limits.hpp>

#include "backends/common/mean_load.hpp"
#include "shapes/sweep.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(SpeedLimits);

TEST_P(SpeedLimits, ABodyThatIsDrivenPastThemIsSlowedToThem) {
    World world = weightless_world();
    const BodyId body = world.create({.shape = Shape::circle(16),
                                      .velocity = {limits::speed, limits::speed / 2},
                                      .spin = radians(limits::spin)});
    world.apply_force(body, Vec2{2e7F, 1e7F} * world.mass(body));
    world.apply_torque(body, 1e5F * world.mass(body) * 16 * 16 / 2);
    world.step();
    EXPECT_THAT(world.velocity(body), is_near({limits::speed, limits::speed / 2}, 500));
    EXPECT_NEAR(world.spin(body).radians(), limits::spin, 1);
}

TEST(Overflow, ASweepOfAnyLengthFindsWhatIsInItsWay) {
    const Shape wall = TileGrid::from_rows({"#", "#"}, {32, 32}).shape();
    const Shape ball = Shape::circle(4);
    for (const float travel : {1e3F, 1e12F, 1e18F}) {
        const std::optional<detail::SweepHit> hit = detail::Sweeper{}.sweep(
            {wall, {}}, {ball, {{-104, 16}}}, {travel, 0}, detail::StartInside::hits);
        EXPECT_NEAR(hit.value_or(detail::SweepHit{}).fraction * travel, 100, 0.1) << travel;
    }
}

TEST(Overflow, ALoadThatIsNotFiniteIsLeftOutOfAJointsMean) {
    detail::MeanLoad mean;
    mean.add({{2, 0}, 10});
    mean.add({{std::numeric_limits<float>::infinity(), 0}, 0});
    mean.add({{}, std::numeric_limits<float>::quiet_NaN()});
    mean.add({{4, 0}, 20});
    EXPECT_EQ(mean.value().force, (Vec2{3, 0}));
    EXPECT_EQ(mean.value().torque, 15);
}

}  // namespace
}  // namespace thud::test
