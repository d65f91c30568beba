#include <cmath>
#include <numbers>
#include <random>

#include <thud/geometry/collide.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(DetectorSeam);

constexpr float reach = 1;

Vec2 unit(Vec2 v) {
    return v / std::hypot(v.x, v.y);
}

Convex capsule(Vec2 a, Vec2 b, float radius = 0) {
    return Convex::capsule(a, b, unit(b - a), radius);
}

/// The reference: the gap in one direction, and the best of every direction that can be the normal.
struct Pair {
    Convex a;
    Convex b;
    Pose b_in_a{};

    [[nodiscard]] float gap_along(Vec2 normal) const {
        float gap = std::numeric_limits<float>::max();
        for (const Vec2 p : a.view().vertices) {
            for (const Vec2 q : b.view().vertices) {
                gap = std::min(gap, dot(to_world(b_in_a, q) - p, normal));
            }
        }
        return gap - a.radius - b.radius;
    }

    [[nodiscard]] float gap() const {
        float best = gap_along({1, 0});
        const auto consider = [&](Vec2 axis) {
            if (length_squared(axis) > 1e-20F) best = std::max(best, gap_along(unit(axis)));
        };
        for (const Vec2 normal : a.view().normals) consider(normal);
        for (const Vec2 normal : b.view().normals) consider(-rotate(b_in_a.rotation, normal));
        for (const Vec2 p : a.view().vertices) {
            for (const Vec2 q : b.view().vertices) consider(to_world(b_in_a, q) - p);
        }
        return best;
    }
};

/// Of every kind. On the grid, centres coincide and edges line up; off it, nothing does.
class RandomPairs {
public:
    explicit RandomPairs(bool on_grid) : on_grid_(on_grid) {}

    Pair next() {
        const Convex a = shape();
        return {a, random_() % 8 == 0 ? a : shape(), {point() * 2, rotation()}};
    }

private:
    float up_to(float limit) {
        const float value = limit * static_cast<float>(random_() % 10'000) / 10'000;
        return on_grid_ ? 4 * std::round(value / 4) : value;
    }
    Vec2 point() { return Vec2{up_to(16), up_to(16)} - Vec2{8, 8}; }
    Rotation rotation() {
        if (on_grid_) return random_() % 2 == 0 ? Rotation{} : Rotation{0, 1};
        const float angle = up_to(7);
        return {std::cos(angle), std::sin(angle)};
    }

    Convex polygon() {
        Convex shape{.count = 3 + random_() % 6};
        const Vec2 size{4 + up_to(20), 4 + up_to(20)};
        for (std::size_t i = 0; i < shape.count; ++i) {
            const float turns =
                (static_cast<float>(i) + up_to(0.8F)) / static_cast<float>(shape.count);
            const float angle = 2 * std::numbers::pi_v<float> * turns;
            shape.vertices[i] = multiply_each(size, {std::cos(angle), std::sin(angle)});
        }
        for (std::size_t i = 0; i < shape.count; ++i) {
            const Vec2 edge = shape.vertices[(i + 1) % shape.count] - shape.vertices[i];
            shape.normals[i] = -perpendicular(unit(edge));
        }
        return shape;
    }

    Convex shape() {
        const Vec2 center = point();
        const Rotation turn = rotation();
        const Vec2 half_size{4 + up_to(12), 4 + up_to(12)};
        const Vec2 arm = rotate(turn, {half_size.x, 0});
        const float radius = random_() % 2 == 0 ? 0 : half_size.y;
        const auto kind = random_() % 4;
        if (kind == 0) return Convex::circle(center, radius);
        if (kind == 1) return capsule(center - arm, center + arm, radius);
        return kind == 2 ? Convex::box(center, half_size, turn) : polygon();
    }

    bool on_grid_;
    std::mt19937 random_{11};
};

std::unique_ptr<Detector> detector_of(const std::string& backend) {
    return BackendRegistry{}.find(backend).make_detector({});
}

void expect_true_separation(Detector& detector, const Pair& pair, float tolerance) {
    const float gap = pair.gap();
    const auto found = detector.collide(pair.a, pair.b, pair.b_in_a, reach);
    if (gap > reach) {
        ASSERT_TRUE(!found || found->gap > reach - tolerance);
        return;
    }
    ASSERT_TRUE(found.has_value()) << "gap " << gap;
    const Separation separation = found.value_or(Separation{});
    ASSERT_NEAR(separation.gap, gap, tolerance);
    ASSERT_NEAR(length_squared(separation.normal), 1, 1e-4);
    ASSERT_NEAR(pair.gap_along(separation.normal), gap, tolerance);

    // A face may count as level when it is not quite, which moves the point along it.
    const float farthest = magnitude(gap) / 2 + 0.5F;
    const Convex point = Convex::circle(separation.point, 0);
    ASSERT_LE((Pair{point, pair.a}.gap()), farthest);
    ASSERT_LE((Pair{point, pair.b, pair.b_in_a}.gap()), farthest);
}

TEST_P(DetectorSeam, GivesTheTrueGapAndNormalForEveryPairOfKinds) {
    const auto detector = detector_of(GetParam());
    for (const bool on_grid : {false, true}) {
        RandomPairs pairs{on_grid};
        for (int i = 0; i < 5000; ++i) {
            const Pair pair = pairs.next();
            ASSERT_NO_FATAL_FAILURE(expect_true_separation(*detector, pair, tolerance().query))
                << "pair " << i << " of " << pair.a.count << " and " << pair.b.count
                << " vertices, on grid: " << on_grid;
        }
    }
}

TEST_P(DetectorSeam, APointOnACornerOnlyTouches) {
    const auto detector = detector_of(GetParam());
    RandomPairs pairs{false};
    for (int i = 0; i < 300; ++i) {
        const Convex shape = pairs.next().a;
        for (const Vec2 corner : shape.view().vertices) {
            const Pair pair{shape, Convex::circle(corner, 0)};
            ASSERT_NO_FATAL_FAILURE(expect_true_separation(*detector, pair, tolerance().query));
        }
    }
}

TEST_P(DetectorSeam, OverlapAgreesWithTheGeometryLibrary) {
    const auto detector = detector_of(GetParam());
    RandomPairs pairs{false};
    for (int i = 0; i < 3000; ++i) {
        const auto [a, b, b_in_a] = pairs.next();
        if (magnitude(Pair{a, b, b_in_a}.gap()) < 2 * tolerance().query) continue;
        ASSERT_EQ(detector->overlaps(a, b, b_in_a), overlaps(a.view(), b.view(), b_in_a)) << i;
    }
}

TEST_P(DetectorSeam, MeasuresTheAwkwardCases) {
    struct Case {
        const char* name;
        Pair pair;
        float gap;
    };
    const Convex box = Convex::box({}, {16, 16});
    const Convex line = capsule({-10, 0}, {10, 0});
    const Convex dot = Convex::circle({}, 0);
    const std::vector<Case> cases{
        {"crossing segments", {line, capsule({0, -3}, {0, 20})}, -3},
        {"segments in line", {line, line, {{20.5F, 0}}}, 0.5F},
        {"a point past a segment's end", {line, dot, {{10.5F, 0}}}, 0.5F},
        {"concentric circles", {Convex::circle({}, 5), Convex::circle({}, 3)}, -8},
        {"equal boxes in one place", {box, box}, -32},
        {"flush boxes", {box, box, {{32, 0}}}, 0},
        {"a point in a box", {box, dot, {{1, 12}}}, -4},
        {"corner to corner", {box, box, {{32.3F, 32.4F}}}, 0.5F},
        {"corners in line", {box, box, {{32.5F, 32}}}, 0.5F},
        {"specks", {Convex::box({}, {0.005F, 0.005F}), dot, {{0.5F, 0}}}, 0.495F},
        {"a very long floor", {Convex::box({}, {1e6F, 1}), box, {{5000, -16.5F}}}, -0.5F},
    };
    const auto detector = detector_of(GetParam());
    for (const auto& [name, pair, gap] : cases) {
        SCOPED_TRACE(name);
        EXPECT_NEAR(pair.gap(), gap, 1e-4);
        expect_true_separation(*detector, pair, tolerance().query);
        expect_true_separation(*detector, {pair.b, pair.a, inverse(pair.b_in_a)},
                               tolerance().query);
        EXPECT_EQ(detector->overlaps(pair.a, pair.b, pair.b_in_a), gap < 0);
    }
}

TEST_P(DetectorSeam, ThePointIsTheMiddleOfWhereFacesMeet) {
    const Convex box = Convex::box({}, {16, 16});
    const Separation found =
        detector_of(GetParam())->collide(box, box, {{20, -31}}, 0).value_or(Separation{});
    EXPECT_THAT(found.normal, is_near({0, -1}, 1e-5F));
    EXPECT_THAT(found.point, is_near({10, -15.5F}, tolerance().query));
}

}  // namespace
}  // namespace thud::test
