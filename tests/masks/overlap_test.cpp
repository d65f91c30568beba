#include <thud/geometry/collide.hpp>

#include "masks/images.hpp"
#include "shapes/geometry.hpp"

namespace thud::test {
namespace {

// The mask's own answer, with `other` at `pose` in its frame.
bool hits(const Shape& mask, const Shape& other, const Pose& pose = {}) {
    return detail::ShapeAccess::geometry(mask)->overlaps(other, pose).value();
}

// One polygon for each solid pixel, grown by `margin` pixels.
std::vector<Convex> squares_of(const PixelMask& mask, const Affine& map, float margin = 0) {
    std::vector<Convex> squares;
    const Shape square = Shape::box({1 + 2 * margin, 1 + 2 * margin});
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            if (!mask.solid(x, y)) continue;
            const Vec2 twice{static_cast<float>(2 * x + 1 - mask.width()),
                             static_cast<float>(2 * y + 1 - mask.height())};
            squares.push_back(square.moved(twice / 2).transformed(map).pieces().at(0));
        }
    }
    return squares;
}

bool any_overlap(const std::vector<Convex>& a, const std::vector<Convex>& b, const Pose& pose) {
    for (const Convex& second : b) {
        const ConvexView view = second.view();
        for (const Convex& first : a) {
            if (overlaps(first.view(), view, pose)) return true;
        }
    }
    return false;
}

// Tries a randomly distorted mask against `other` at many poses. The reference is in floats, so a
// pose within `rounding` of touching proves nothing.
class PixelReference {
public:
    void check(Dice& dice, const Shape& other, const std::vector<Convex>& other_pieces) {
        constexpr float rounding = 1e-3F;
        const PixelMask mask =
            mask_of(dice.whole(0, 1) == 0 ? dice.blobs(14, 10) : dice.noise(70, 5, 0.08F));
        const Affine map = dice.distortion();
        const Shape shape = mask.shape().transformed(map);
        const std::vector<Convex> shrunk = squares_of(mask, map, -rounding);
        const std::vector<Convex> grown = squares_of(mask, map, rounding);
        for (int trial = 0; trial < 20; ++trial) {
            const Pose pose = dice.pose(12);
            const bool expected = any_overlap(shrunk, other_pieces, pose);
            if (expected != any_overlap(grown, other_pieces, pose)) continue;
            ASSERT_EQ(hits(shape, other, pose), expected) << testing::PrintToString(pose);
            ++(expected ? overlapping : apart);
        }
    }

    int overlapping = 0;
    int apart = 0;
};

TEST(MaskOverlap, EqualsTestingEveryPixelAgainstEachKind) {
    std::vector<Vec2> many_sided;
    for (int i = 0; i < 20; ++i) many_sided.push_back(rotate(degrees(18 * i).rotation(), {3, 0}));
    const std::vector<Shape> kinds{
        Shape::point({1, 0}),
        Shape::segment({-4, 1}, {5, 0}),
        Shape::circle(2.5F),
        Shape::box({6, 0.3F}),
        Shape::capsule({-3, 0}, {3, 1}, 0.8F),
        Shape::polygon(many_sided),
        Shape::polygon({{-4, -4}, {4, -4}, {4, 4}, {3, -3}}),
        Shape::chain({{-5, 0}, {0, 5}, {5, 0}}),
        Shape::compound({Shape::circle(1).moved({4, 0}), Shape::box({1, 3}).moved({-4, 0})}),
        mask_of({"#..#", "####", "#..#"}).outline(),
    };
    for (unsigned kind = 0; kind < kinds.size(); ++kind) {
        SCOPED_TRACE(kind);
        Dice dice(kind);
        PixelReference reference;
        for (int i = 0; i < 40; ++i) reference.check(dice, kinds[kind], kinds[kind].pieces());
        EXPECT_GT(reference.overlapping, 30);
        EXPECT_GT(reference.apart, 30);
    }
}

TEST(MaskOverlap, EqualsTestingEveryPairOfPixels) {
    Dice dice(1);
    PixelReference reference;
    for (int i = 0; i < 60; ++i) {
        const PixelMask other = mask_of(i % 2 == 0 ? dice.blobs(7, 8) : dice.noise(12, 9, 0.05F));
        const Affine map = dice.distortion();
        reference.check(dice, other.shape().transformed(map), squares_of(other, map));
    }
    EXPECT_GT(reference.overlapping, 200);
    EXPECT_GT(reference.apart, 200);
}

TEST(MaskOverlap, WordsAgreeWithSpansAndWithPixels) {
    Dice dice(2);
    int overlapping = 0;
    constexpr int masks = 30;
    constexpr int trials = 60;
    for (int i = 0; i < masks; ++i) {
        const PixelMask a = mask_of(dice.noise(dice.whole(60, 200), 4, 0.06F));
        Picture picture = dice.noise(dice.whole(60, 140), 3, 0.06F);
        const PixelMask b = mask_of(picture);
        // The same pixels, by a route that rules out the word path.
        for (std::string& row : picture) std::ranges::reverse(row);
        const Shape twice_mirrored = mask_of(picture).shape().scaled({-1, 1});
        const std::vector<Convex> squares_a = squares_of(a, {});
        const std::vector<Convex> squares_b = squares_of(b, {});
        for (int trial = 0; trial < trials; ++trial) {
            const Vec2 quarters{static_cast<float>(dice.whole(-600, 600)),
                                static_cast<float>(dice.whole(-15, 15))};
            const Pose pose{quarters / 4};
            const bool expected = any_overlap(squares_a, squares_b, pose);
            ASSERT_EQ(hits(a, b, pose), expected) << testing::PrintToString(pose);
            ASSERT_EQ(hits(b, a, inverse(pose)), expected);
            ASSERT_EQ(hits(a, twice_mirrored, pose), expected);
            overlapping += expected ? 1 : 0;
        }
    }
    EXPECT_NEAR(overlapping, masks * trials / 2.0, masks * trials * 0.35);
}

TEST(MaskOverlap, ContactsAndSeparationAgreeWithIt) {
    Dice dice(8);
    int overlapping = 0;
    for (int i = 0; i < 60; ++i) {
        const PixelMask mask = mask_of(dice.blobs(16, 12));
        const Shape other = i % 2 == 0 ? mask.shape().scaled({-1, 0.5F}) : Shape::circle(2);
        const Pose pose = dice.pose(10);
        const bool expected = hits(mask, other, pose);
        EXPECT_EQ(overlaps(mask, {other, pose}), expected);
        EXPECT_EQ(overlaps({other, pose}, mask), expected);
        EXPECT_EQ(contact(mask, {other, pose}).has_value(), expected);
        const Vec2 move = separate(mask, {other, pose});
        EXPECT_FALSE(hits(mask, other, {pose.position + move, pose.rotation}));
        overlapping += expected ? 1 : 0;
    }
    EXPECT_GT(overlapping, 15);
}

TEST(MaskOverlap, TouchingIsNotOverlap) {
    for (const float scale : {1.0F, 3.0F, -7.0F}) {
        const float side = std::abs(scale);
        const Shape mask = mask_of({"##", "##"}).shape().scaled({scale, scale});
        for (const Shape& other : {mask, mask.rotated(degrees(90)), Shape::circle(side),
                                   Shape::box({2 * side, 2 * side})}) {
            for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                EXPECT_FALSE(hits(mask, other, {way * (2 * side)}));
                EXPECT_TRUE(hits(mask, other, {way * (2 * side - 0.001F)}));
            }
        }
    }
    EXPECT_FALSE(hits(mask_of({"#.", ".#"}), mask_of({".#", "#."})));
}

TEST(MaskOverlap, TheLineBetweenTwoSolidPixelsIsInside) {
    const Shape mask = mask_of({"###.", "##.#"}).shape().anchored({0, 0});
    for (const Vec2 inside : {Vec2{1, 1}, {2, 0.5F}, {0.5F, 1}}) {
        EXPECT_TRUE(hits(mask, Shape::point(inside)));
    }
    for (const Vec2 edge : {Vec2{2, 1}, {3, 1}, {0, 1}, {1, 0}, {2.5F, 1}, {2, 1.5F}}) {
        EXPECT_FALSE(hits(mask, Shape::point(edge)));
    }
    EXPECT_TRUE(hits(mask, Shape::segment({1.9F, 1}, {9, 1})));
    EXPECT_FALSE(hits(mask, Shape::segment({2, 1}, {9, 1})));
    EXPECT_TRUE(hits(mask, Shape::chain({{2, 0.9F}, {2, 9}, {9, 9}})));
    EXPECT_FALSE(hits(mask, Shape::segment({3, -5}, {3, 5})));
    EXPECT_FALSE(hits(mask, Shape::segment({2, 2}, {4, 0})));
}

TEST(MaskGeometry, BoundsMassAndPiecesAreThoseOfThePixels) {
    Dice dice(3);
    for (int i = 0; i < 40; ++i) {
        const PixelMask mask = mask_of(dice.blobs(dice.whole(8, 70), 12));
        const Affine map = dice.distortion();
        const Shape shape = mask.shape().transformed(map);
        std::vector<Shape> squares;
        for (const Convex& square : squares_of(mask, map)) {
            squares.push_back(Shape::polygon(square.view().vertices));
        }
        const Shape reference = Shape::compound(squares);

        const Pose pose = dice.pose(100);
        EXPECT_THAT(shape.bounds(pose).min, is_near(reference.bounds(pose).min, 1e-3F));
        EXPECT_THAT(shape.bounds(pose).max, is_near(reference.bounds(pose).max, 1e-3F));
        const MassProperties mass = detail::mass_of(shape);
        const MassProperties expected = detail::mass_of(reference);
        EXPECT_NEAR(mass.mass / expected.mass, 1, 1e-4);
        EXPECT_NEAR(mass.inertia / expected.inertia, 1, 1e-4);
        EXPECT_THAT(mass.center, is_near(expected.center, 1e-3F));

        for (int trial = 0; trial < 30; ++trial) {
            const Vec2 point = dice.point(10);
            std::vector<Convex> near;
            detail::append_pieces(shape, {point, point}, near);
            EXPECT_LE(near.size(), 1);
            EXPECT_EQ(any_overlap(near, Shape::point(point).pieces(), {}),
                      hits(shape, Shape::point(point)));
        }
    }
}

}  // namespace
}  // namespace thud::test
