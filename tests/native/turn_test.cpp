#include <cmath>
#include <limits>

#include <gmock/gmock.h>

#include "engine/turn.hpp"

namespace thud::native {
namespace {

TEST(Turned, MatchesSineAndCosineFromAnyStartByAnyAngle) {
    for (int from = -32; from <= 32; ++from) {
        for (const float angle : {1e-5F, -0.01F, 0.7F, -2.0F, 3.14F, 4.0F, -100.0F}) {
            const double start = from * 0.1;
            const Rotation after = turned(
                {static_cast<float>(std::cos(start)), static_cast<float>(std::sin(start))}, angle);
            const double tolerance = std::abs(angle) < 1 ? 5e-7 : 3e-5;
            EXPECT_NEAR(after.cos, std::cos(start + angle), tolerance);
            EXPECT_NEAR(after.sin, std::sin(start + angle), tolerance);
        }
    }
}

TEST(Turned, KeepsUnitLengthAndTimeOverAMillionSteps) {
    constexpr float step = 0.0123F;
    Rotation rotation;
    for (int i = 0; i < 1'000'000; ++i) rotation = turned(rotation, step);
    EXPECT_NEAR(std::hypot(rotation.cos, rotation.sin), 1, 3e-7);
    EXPECT_NEAR(rotation.cos, std::cos(1e6 * step), 2e-3);
    EXPECT_NEAR(rotation.sin, std::sin(1e6 * step), 2e-3);
}

TEST(Turned, GivesAUnitRotationForAnAngleOfAnySize) {
    for (const float angle : {1e9F, -1e15F, 1e21F, -std::numeric_limits<float>::infinity()}) {
        const Rotation after = turned({0.6F, 0.8F}, angle);
        EXPECT_NEAR(std::hypot(after.cos, after.sin), 1, 1e-6) << angle;
    }
}

TEST(RadiansOf, MatchesTheArcTangentAllRound) {
    for (int step = -314; step <= 314; ++step) {
        const double angle = step * 0.01;
        EXPECT_NEAR(
            radians_of({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))}),
            angle, 1e-6);
    }
}

}  // namespace
}  // namespace thud::native
