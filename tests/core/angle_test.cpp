#include <cmath>
#include <limits>
#include <numbers>

#include <thud/math.hpp>

#include "support/support.hpp"

namespace thud {
namespace {

TEST(Angle, MatchesTheStandardSineAndCosine) {
    for (int i = -2000; i <= 2000; ++i) {
        const double angle = i * 0.0137;
        EXPECT_NEAR(radians(angle).rotation().cos, std::cos(angle), 6e-8);
        EXPECT_NEAR(radians(angle).rotation().sin, std::sin(angle), 6e-8);
    }
}

TEST(Angle, MatchesTheStandardArcTangentAtAnyLength) {
    for (int i = -2000; i <= 2000; ++i) {
        const float scale = std::ldexp(1.0F, i % 100);
        const auto [cos, sin] = radians(i * 0.00157).rotation();
        const Angle expected = radians(std::atan2(double{sin}, double{cos}));
        EXPECT_NEAR((angle_of({cos * scale, sin * scale}) - expected).radians(), 0, 1e-9) << i;
    }
    EXPECT_EQ(angle_of({0, 0}), Angle{});
}

TEST(Angle, OfARotationThatIsNotANumberIsNotOne) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(std::isnan(angle_of({1, nan}).radians()));
    EXPECT_TRUE(std::isnan(angle_of({nan, 1}).radians()));
}

TEST(Angle, OfTheShortestRotationIsStillRight) {
    constexpr float least = std::numeric_limits<float>::denorm_min();
    EXPECT_NEAR(angle_of({least, least}).degrees(), 45, 1e-5);
}

TEST(Angle, IsExactAtRightAngles) {
    EXPECT_EQ(degrees(90).rotation(), (Rotation{0, 1}));
    EXPECT_EQ(degrees(-450).rotation(), (Rotation{0, -1}));
    EXPECT_EQ(radians(std::numbers::pi_v<float>).rotation(), (Rotation{-1, 0}));
    for (const double right : {-90, 0, 90, 180}) {
        EXPECT_EQ(angle_of(degrees(right).rotation()), degrees(right));
    }
}

TEST(Interpolate, TurnsTheShortWayAtAnEvenRate) {
    const Pose from{{0, 0}, degrees(150).rotation()};
    const Pose between = interpolate(from, {{8, 4}, degrees(-130).rotation()}, 0.25F);
    EXPECT_EQ(between.position, (Vec2{2, 1}));
    EXPECT_NEAR(angle_of(between.rotation).degrees(), 170, 1e-4);
    const Pose slight = interpolate(from, {{}, degrees(158).rotation()}, 0.25F);
    EXPECT_NEAR(angle_of(slight.rotation).degrees(), 152, 0.003);
}

}  // namespace
}  // namespace thud
