#include <thud/optional.hpp>

#include "support/support.hpp"

namespace thud {
namespace {

TEST(Optional, FieldsTakePlainBraces) {
    EXPECT_EQ(gravity_of({.gravity = {0, 0}}), Vec2{});
    EXPECT_EQ((MoveOptions{.up = {1, 0}}.up), (Vec2{1, 0}));
    EXPECT_EQ((MaskOptions{.region = {1, 2, 3, 4}}.region), (PixelRect{1, 2, 3, 4}));

    const JointDef def{.anchor = {1, 2},
                       .base_anchor = {3, 4},
                       .angle_limits = {degrees(0), degrees(90)},
                       .travel_limits = {-5, 5}};
    EXPECT_EQ(def.anchor, (Vec2{1, 2}));
    EXPECT_EQ(def.base_anchor, (Vec2{3, 4}));
    EXPECT_EQ(def.angle_limits.value().max, degrees(90));
    EXPECT_EQ(def.travel_limits.value().min, -5);
}

TEST(Optional, MixesWithTheStandardOne) {
    OptionalVec2 value = {{1, 2}};
    const std::optional<Vec2> standard = value;
    EXPECT_EQ(standard, (Vec2{1, 2}));
    EXPECT_EQ(value, OptionalVec2{standard});
    value = {3, 4};
    EXPECT_NE(value, OptionalVec2{standard});
    value = {};
    EXPECT_EQ(value, std::nullopt);
}

}  // namespace
}  // namespace thud
