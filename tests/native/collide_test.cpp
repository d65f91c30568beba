#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <thud/geometry/collide.hpp>
#include <thud/thud.hpp>

namespace thud {
namespace {

// How far `b` lies beyond `a` along a unit direction.
double gap_along(const Convex& a, const Convex& b, const Pose& b_in_a, double x, double y) {
    double end_of_a = -1e30;
    double start_of_b = 1e30;
    for (const Vec2 v : a.view().vertices) end_of_a = std::max(end_of_a, v.x * x + v.y * y);
    for (const Vec2 local : b.view().vertices) {
        const Vec2 v = to_world(b_in_a, local);
        start_of_b = std::min(start_of_b, v.x * x + v.y * y);
    }
    return start_of_b - end_of_a - a.radius - b.radius;
}

// The signed distance is the best gap over all directions, and the best is a face's normal or runs
// between two vertices.
double true_gap(const Convex& a, const Convex& b, const Pose& b_in_a) {
    std::vector<Vec2> directions;
    for (const Vec2 normal : a.view().normals) directions.push_back(normal);
    for (const Vec2 normal : b.view().normals)
        directions.push_back(-rotate(b_in_a.rotation, normal));
    for (const Vec2 from : a.view().vertices) {
        for (const Vec2 to : b.view().vertices) directions.push_back(to_world(b_in_a, to) - from);
    }
    double best = -1e30;
    for (const Vec2 direction : directions) {
        const double size = std::hypot(direction.x, direction.y);
        if (size > 0)
            best = std::max(best, gap_along(a, b, b_in_a, direction.x / size, direction.y / size));
    }
    return best;
}

class RandomPairs {
public:
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() % 100'000) / 100'000;
    }

    Convex convex() {
        const Vec2 end{between(1, 20), between(-20, 20)};
        const std::array shapes{
            Shape::point(end),
            Shape::circle(between(1, 20)).moved(end * 0.2F),
            Shape::segment(-end, end),
            Shape::capsule(-end, end, between(1, 10)),
            Shape::box({between(1, 40), between(1, 40)}),
            Shape::polygon({{-15, between(1, 9)}, {15, between(1, 9)}, {between(-25, 25), -12}})};
        return shapes[random_() % shapes.size()].pieces().front();
    }

    Pose pose() {
        const float angle = random_() % 4 == 0 ? 0 : between(0, 360);
        return {{between(-30, 30), between(-30, 30)}, degrees(angle).rotation()};
    }

private:
    std::mt19937 random_{5};
};

void expect_matches_reference(const Convex& a, const Convex& b, const Pose& pose, double gap) {
    if (std::abs(gap) > 1e-3) {
        EXPECT_EQ(overlaps(a.view(), b.view(), pose), gap < 0);
    }
    const std::optional<Separation> found = native_separation(a.view(), b.view(), pose, 5);
    if (gap > 4.99) return;
    ASSERT_TRUE(found);
    EXPECT_NEAR(found->gap, gap, 3e-3);
    EXPECT_NEAR(gap_along(a, b, pose, found->normal.x, found->normal.y), gap, 0.02);

    // The solver relies on a gap that never promises more room than there is.
    const Manifold manifold = collide(a.view(), b.view(), pose, 5);
    if (gap > 0) {
        EXPECT_LE(manifold.gap / length(manifold.axis), gap + 3e-3);
    }
}

TEST(Collide, MatchesTheBestGapOverAllDirectionsForEveryPairOfKinds) {
    RandomPairs random;
    int overlapping = 0;
    for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
        const Convex a = random.convex();
        const Convex b = random.convex();
        const Pose pose = random.pose();
        SCOPED_TRACE(testing::Message()
                     << "pair " << i << ": " << a.count << " and " << b.count << " vertices");
        const double gap = true_gap(a, b, pose);
        expect_matches_reference(a, b, pose, gap);
        overlapping += gap < 0 ? 1 : 0;
    }
    EXPECT_GT(overlapping, 3000);
}

TEST(Collide, GivesAFlatBoxBothCornersInOrder) {
    const Manifold manifold =
        collide(Convex::box({}, {50, 10}).view(), Convex::box({}, {8, 8}).view(), {{45, -17}}, 1);
    ASSERT_EQ(manifold.count, 2U);
    EXPECT_EQ(manifold.axis, (Vec2{0, -1}));
    EXPECT_EQ(manifold.points[0].position, (Vec2{37, -9.5F}));
    EXPECT_EQ(manifold.points[1].position, (Vec2{50, -9.5F}));
    EXPECT_EQ(manifold.points[0].gap, -1);
}

TEST(Collide, GivesCirclesAUnitAxisAndNoGapAtTouch) {
    const Manifold manifold =
        collide(Convex::circle({}, 2).view(), Convex::circle({}, 3).view(), {{3, 4}}, 0);
    EXPECT_EQ(manifold.axis, (Vec2{0.6F, 0.8F}));
    EXPECT_EQ(manifold.gap, 0);
}

}  // namespace
}  // namespace thud
