#include <thud/backends.hpp>
#include <thud/pair_tests.hpp>
#include <thud/pixel_mask.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

static_assert(overlaps(Rect{{0, 0}, {10, 10}}, Circle{{13, 14}, 5.01F}));
static_assert(!overlaps(Circle{{13, 14}, 5}, Rect{{0, 0}, {10, 10}}));
static_assert(!overlaps(Vec2{10, 5}, Rect{{0, 0}, {10, 10}}));
static_assert(overlaps(Vec2{5, 5}, Rect{{10, 10}, {-10, -10}}));
static_assert(overlaps(Segment{{5, 5}, {5, 5}}, Rect{{0, 0}, {10, 10}}));
static_assert(!overlaps(Segment{{0, 0}, {10, 0}}, Segment{{5, 0}, {5, 5}}));
static_assert(!overlaps(Segment{{0, 0}, {10, 0}}, Segment{{5, 0}, {15, 0}}));
static_assert(!overlaps(Segment{{5, 15}, {15, 5}}, Rect{{0, 0}, {10, 10}}));
static_assert(!overlaps(Capsule{{0, 0}, {10, 0}, 2}, Capsule{{5, 5}, {5, 9}, 3}));
static_assert(overlaps(RotatedRect{{}, {100, 2}}, RotatedRect{{}, {100, 2}, {0, 1}}));
static_assert(!rect_overlaps_rect(0, 0, 32, 32, 32, 0, 32, 32));
static_assert(rect_overlaps_rect(0, 0, 32, 32, 31.9F, 0, 32, 32));
static_assert(!circle_overlaps_circle(0, 0, 2, 3, 4, 3));
static_assert(circle_overlaps_circle(0, 0, 2, 3, 4, 3.1F));
static_assert(rect_overlaps_circle(0, 0, 20, 10, 22, 5, 3));
static_assert(!rect_overlaps_circle(0, 0, 10, 20, 22, 5, 3));

std::vector<Vec2> plus_outline() {
    return {{-5, -45}, {5, -45}, {5, -5}, {45, -5}, {45, 5},   {5, 5},
            {5, 45},   {-5, 45}, {-5, 5}, {-45, 5}, {-45, -5}, {-5, -5}};
}

// Four 10 px squares that meet at the origin.
Shape four_squares() {
    return Shape::compound({Rect{{-10, -10}, {10, 10}}, Rect{{0, -10}, {10, 10}},
                            Rect{{-10, 0}, {10, 10}}, Rect{{0, 0}, {10, 10}}});
}

// Asks the backend's pair test and a world's two ways, in both orders, and checks that all agree.
bool overlap_on(const std::string& backend, const PosedShape& a, const PosedShape& b) {
    PairTests tests{BackendRegistry{}.find(backend)};
    const bool answer = tests.overlaps(a, b);
    EXPECT_EQ(tests.overlaps(b, a), answer);
    EXPECT_EQ(tests.contact(a, b).has_value(), answer);
    EXPECT_FALSE(tests.overlaps(
        a, {b.shape(), Pose{b.pose().position + tests.separate(a, b), b.pose().rotation}}));

    World world = make_world({.backend = backend});
    const auto add = [&](const PosedShape& posed) {
        return world.create({.motion = Motion::kinematic,
                             .shape = posed.shape(),
                             .position = posed.pose().position,
                             .angle = angle_of(posed.pose().rotation)});
    };
    const BodyId first = add(a);
    const BodyId second = add(b);
    EXPECT_EQ(world.overlaps(first, second), answer);
    EXPECT_EQ(count_begins(run_steps(world, 1)), answer ? 1 : 0);
    return answer;
}

THUD_ON_EVERY_BACKEND(Touching);

TEST_P(Touching, IsNotOverlapForAnyPairOfKinds) {
    // Each reaches from x = -16 to 16, and does so at y = 0.
    std::vector<Vec2> many_sided;
    many_sided.reserve(12);
    for (int i = 0; i < 12; ++i) many_sided.push_back(rotate(degrees(30 * i).rotation(), {16, 0}));
    const std::vector<Shape> solids{
        Shape::box({32, 32}),
        Shape::circle(16),
        Shape::capsule({-8, 0}, {8, 0}, 8),
        Shape::polygon(many_sided),
        Shape::polygon({{-16, -9}, {0, -2}, {16, -9}, {16, 9}, {0, 2}, {-16, 9}}),
        four_squares().scaled({1.6F, 1.6F})};
    for (const Shape& a : solids) {
        const auto check = [&](const Shape& b, float touching_x) {
            EXPECT_FALSE(overlap_on(GetParam(), a, {b, Vec2{touching_x, 0}}));
            EXPECT_TRUE(overlap_on(GetParam(), a, {b, Vec2{touching_x - 0.1F, 0}}));
        };
        for (const Shape& b : solids) check(b, 32);
        check(Shape::point(), 16);
        check(Shape::segment({0, 0}, {9, 0}), 16);
        check(Shape::segment({0, -9}, {0, 9}), 16);
        check(Shape::chain({{9, -9}, {0, 0}, {9, 9}}), 16);
    }
}

TEST_P(Touching, BarsThatCrossOverlapAndConcentricCirclesHaveANormal) {
    EXPECT_TRUE(overlap_on(GetParam(), Shape::box({90, 10}), Shape::box({10, 90})));
    PairTests tests{BackendRegistry{}.find(GetParam())};
    const Contact found = tests.contact(Circle{{7, 7}, 5}, Circle{{7, 7}, 3}).value_or(Contact{});
    EXPECT_NEAR(length(found.normal), 1, 1e-5);
    EXPECT_NEAR(found.depth, 8, tolerance().query);
}

TEST_P(Touching, AConcaveOutlineIsNotItsHull) {
    std::vector<std::vector<Vec2>> outlines(4, plus_outline());
    std::ranges::reverse(outlines[1]);
    outlines[2].insert(outlines[2].begin() + 2, outlines[2][2]);
    outlines[3].insert(outlines[3].begin() + 3, {20, -5});
    for (const std::vector<Vec2>& outline : outlines) {
        const Shape plus = Shape::polygon(outline);
        EXPECT_EQ(plus.area(), 1700);
        EXPECT_FALSE(overlap_on(GetParam(), plus, Vec2{20, 20}));
        EXPECT_TRUE(overlap_on(GetParam(), plus, Vec2{40, 0}));
        EXPECT_FALSE(overlap_on(GetParam(), plus, Circle{{20, 20}, 14}));
        EXPECT_TRUE(overlap_on(GetParam(), plus, Circle{{20, 20}, 16}));
    }
}

TEST_P(Touching, APointIsInsideWhereverThePiecesJoin) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    const Shape plus = Shape::polygon(plus_outline());
    for (const Angle angle : {degrees(0), degrees(33)}) {
        const Shape turned = plus.rotated(angle);
        for (int cell = 0; cell < 15 * 15; ++cell) {
            const int row = cell / 15;
            const Vec2 point{static_cast<float>(cell % 15 - 7), static_cast<float>(row - 7)};
            const float depth = 5 - std::min(std::abs(point.x), std::abs(point.y));
            if (depth == 0 && angle != degrees(0)) continue;
            EXPECT_EQ(tests.overlaps(turned, rotate(angle.rotation(), point)), depth > 0) << cell;
        }
    }
    EXPECT_TRUE(overlap_on(GetParam(), four_squares(), Vec2{0, 0}));
    EXPECT_TRUE(overlap_on(GetParam(), four_squares(), Vec2{0.005F, 3}));
    EXPECT_TRUE(overlap_on(GetParam(), four_squares(), Circle{{0, 3}, 0.01F}));
    EXPECT_FALSE(overlap_on(GetParam(), four_squares(), Vec2{0, 10}));
}

TEST_P(Touching, ASegmentIsInsideOnlyWithPiecesOnBothSides) {
    EXPECT_TRUE(overlap_on(GetParam(), four_squares(), Segment{{0, -50}, {0, 50}}));
    EXPECT_TRUE(overlap_on(GetParam(), four_squares(), Shape::chain({{0, 5}, {0, 0}, {5, 0}})));
    EXPECT_FALSE(overlap_on(GetParam(), four_squares(), Segment{{10, -50}, {10, 50}}));

    const Shape corner_to_corner =
        Shape::compound({Rect{{-10, -10}, {10, 10}}, Rect{{0, 0}, {10, 10}}});
    EXPECT_FALSE(overlap_on(GetParam(), corner_to_corner, Vec2{0, 0}));
    EXPECT_FALSE(overlap_on(GetParam(), corner_to_corner, Segment{{0, -50}, {0, 50}}));
    EXPECT_FALSE(overlap_on(GetParam(), corner_to_corner, Segment{{-9, 9}, {9, -9}}));
}

TEST_P(Touching, TheLinesBetweenSolidPixelsAreInsideAMask) {
    std::array<std::uint8_t, 16> three_of_four{};
    std::fill_n(three_of_four.begin(), 12, 255);
    const PixelMask mask = PixelMask::from_rgba(three_of_four, 2, 2);
    EXPECT_TRUE(overlap_on(GetParam(), mask, Vec2{-0.5F, 0}));
    EXPECT_TRUE(overlap_on(GetParam(), mask, Segment{{-9, 0}, {9, 0}}));
    EXPECT_FALSE(overlap_on(GetParam(), mask, Vec2{0, 0}));
    EXPECT_FALSE(overlap_on(GetParam(), mask, Segment{{0, 0}, {9, 0}}));

    const Shape with_box = Shape::compound({mask, Rect{{1, -1}, {2, 2}}});
    EXPECT_TRUE(overlap_on(GetParam(), with_box, Vec2{1, -0.5F}));
    EXPECT_FALSE(overlap_on(GetParam(), with_box, Vec2{1, 0.5F}));
}

TEST_P(Touching, ALineCanCrossAChainAtAJoint) {
    const Shape roof = Shape::chain({{-10, 5}, {0, 0}, {10, 5}});
    EXPECT_TRUE(overlap_on(GetParam(), roof, Segment{{0, -9}, {0, 9}}));
    EXPECT_TRUE(overlap_on(GetParam(), roof, roof.rotated(degrees(90))));
    EXPECT_FALSE(overlap_on(GetParam(), roof, Segment{{-9, 0}, {9, 0}}));
    EXPECT_FALSE(overlap_on(GetParam(), roof, Segment{{0, 0}, {0, 9}}));
    EXPECT_FALSE(overlap_on(GetParam(), roof, roof.rotated(degrees(180))));
    EXPECT_FALSE(overlap_on(GetParam(), roof, roof));
}

TEST_P(Touching, AContactLeadsOutOfTheShapeAndNotThroughAJoin) {
    PairTests tests{BackendRegistry{}.find(GetParam())};
    const auto check = [&](const PosedShape& sunk, float depth) {
        const Contact found = tests.contact(four_squares(), sunk).value_or(Contact{});
        EXPECT_THAT(found.normal, is_near({0, -1}, 1e-3F));
        EXPECT_NEAR(found.depth, depth, tolerance().query);
        EXPECT_THAT(tests.contact(sunk, four_squares()).value_or(Contact{}).normal,
                    is_near({0, 1}, 1e-3F));
        EXPECT_THAT(tests.separate(four_squares(), sunk), is_near({0, -depth}, tolerance().query));
    };
    check(Vec2{0, -7}, 3);
    check(Circle{{0.2F, -6}, 1}, 5);
    check(Rect{{-1, -25}, {2, 20}}, 5);
    check(Rect{{-7.9F, -12}, {8, 3}}, 1);
}

TEST_P(Touching, BodiesOverlapOnlyIfTheirFiltersLetThem) {
    World world = new_world();
    const BodyId a = world.create(crate_at({0, 0}));
    const BodyId b = world.create(ball_at({10, 0}));
    EXPECT_TRUE(world.overlaps(a, b));
    EXPECT_FALSE(world.overlaps(a, a));
    world.set_filter(b, {.group = 1});
    EXPECT_FALSE(world.overlaps(a, b));
    world.set_filter(b, {});
    world.set_enabled(a, false);
    EXPECT_FALSE(world.overlaps(a, b));
    world.destroy(a);
    EXPECT_ERROR(world.overlaps(a, b), "destroyed");
}

TEST(PairTest, TakesAnyMixOfArguments) {
    const Shape bar = Shape::box({40, 4});
    EXPECT_FALSE(overlaps({bar, {100, 100}}, Circle{{100, 115}, 3}));
    EXPECT_TRUE(overlaps({bar, {100, 100}, degrees(90)}, Circle{{100, 115}, 3}));
    EXPECT_TRUE(overlaps({bar, {1, 1}}, {bar, Pose{{2, 2}}}));
    EXPECT_TRUE(overlaps(bar, Rect{{3, 0}, {0, 0}}));
    EXPECT_FALSE(overlaps(bar, Shape{}));
    EXPECT_TRUE(rotated_rect_overlaps_circle(0, 0, 40, 4, degrees(45), 10, 10, 1));
    EXPECT_FALSE(rotated_rect_overlaps_circle(0, 0, 40, 4, degrees(-45), 10, 10, 1));
}

TEST(PairTest, RefusesBadNumbers) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Shape ball = Shape::circle(1);
    EXPECT_ERROR(contact(ball, Vec2{nan, 0}), "position");
    EXPECT_ERROR(contact(ball, Circle{{}, -1}), "radius", "-1");
    EXPECT_ERROR(separate(ball, Rect{{}, {nan, 1}}), "size");
    EXPECT_ERROR(overlaps(ball, {ball, Pose{{}, {30, 0}}}), "rotation");
}

}  // namespace
}  // namespace thud::test
