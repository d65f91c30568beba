#include <numbers>

#include <thud/shape.hpp>

#include "support/support.hpp"

namespace thud {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

TEST(Shape, IsPlacedByAnchorThenOffsetScaleAndTurn) {
    const Shape box = Shape::box({20, 10}).anchored({0, 1});
    EXPECT_EQ(box.bounds(), (Bounds{{0, -10}, {20, 0}}));
    EXPECT_EQ(box.moved({5, 0}).scaled({-2, 1}).bounds(), (Bounds{{-50, -10}, {-10, 0}}));
    EXPECT_EQ(box.rotated(degrees(90)).bounds(), (Bounds{{0, 0}, {10, 20}}));
    EXPECT_EQ(Shape::circle(4).anchored({0, 0}).bounds(), (Bounds{{0, 0}, {8, 8}}));
}

TEST(Shape, KeepsATurnedBoxExactUnderUnevenScale) {
    const Shape diamond = Shape::box({10, 10}).rotated(degrees(45)).scaled({2, 1});
    EXPECT_NEAR(diamond.area(), 200, 1e-3);
    EXPECT_THAT(diamond.bounds().max, test::is_near({14.1421F, 7.0711F}, 1e-3F));
}

TEST(Shape, GivesRoundShapesTheLargerScale) {
    EXPECT_EQ(Shape::circle(5).moved({1, 1}).scaled({2, -3}).bounds(),
              (Bounds{{-13, -18}, {17, 12}}));
}

TEST(Shape, KnowsItsArea) {
    EXPECT_FLOAT_EQ(Shape::circle(3).area(), 9 * pi);
    EXPECT_FLOAT_EQ(Shape::capsule({0, 0}, {6, 8}, 2).area(), 40 + 4 * pi);
    EXPECT_FLOAT_EQ(Shape::polygon({{0, 0}, {0, 4}, {3, 0}}).area(), 6);
    EXPECT_EQ(Shape::segment({0, 0}, {1, 1}).area(), 0);
    EXPECT_EQ(Shape{}.area(), 0);
}

TEST(Shape, DropsRepeatedAndCollinearPoints) {
    const Shape square =
        Shape::polygon({{5, 0}, {10, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}, {5, 0}});
    ASSERT_EQ(square.pieces().size(), 1U);
    EXPECT_EQ(square.pieces()[0].count, 4U);
    EXPECT_EQ(square.area(), 100);
}

TEST(Shape, SplitsAPolygonOfAnyVertexCountIntoPiecesThatCoverIt) {
    for (int count = 3; count <= 120; ++count) {
        std::vector<Vec2> points;
        for (int i = 0; i < count; ++i)
            points.push_back(rotate(degrees(360.0 * i / count).rotation(), {100, 0}));
        float area = 0;
        for (const Convex& piece : Shape::polygon(points).pieces()) {
            area += Shape::polygon(piece.view().vertices).area();
        }
        const auto sides = static_cast<float>(count);
        EXPECT_NEAR(area, sides * 5000 * std::sin(2 * pi / sides), 0.1) << count;
    }
}

}  // namespace
}  // namespace thud
