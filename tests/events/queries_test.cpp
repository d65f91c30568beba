#include <limits>
#include <random>

#include "support/support.hpp"

namespace thud::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

THUD_ON_EVERY_BACKEND(Queries);

BodyId add_fixed(World& world, const Shape& shape, Vec2 position) {
    return world.create({.motion = Motion::fixed, .shape = shape, .position = position});
}

TEST_P(Queries, FindWhatOverlapsAndNotWhatTouches) {
    World world = weightless_world();
    const BodyId box = add_fixed(world, Shape::box({20, 20}), {0, 0});
    const BodyId ball = world.create(ball_at({30, 0}, 10));
    EXPECT_THAT(world.bodies_at({9.999F, 0}), ElementsAre(box));
    EXPECT_THAT(world.bodies_at({10, 0}), IsEmpty());
    EXPECT_THAT(world.bodies_at({39, 9}), IsEmpty());
    EXPECT_THAT(world.bodies_in({{10, -50}, {20, 50}}), IsEmpty());
    EXPECT_THAT(world.bodies_in({{21, 5}, {9, -5}}), ElementsAre(box, ball));
    EXPECT_THAT(world.bodies_in({{0, 0}, {25, 0}}), ElementsAre(box, ball));
    EXPECT_THAT(world.bodies_overlapping(Shape::box({60, 2}), {{30, 35}, degrees(90).rotation()}),
                ElementsAre(ball));

    world.teleport(ball, {500, 0});
    EXPECT_THAT(world.bodies_at({500, 0}), ElementsAre(ball));
}

TEST_P(Queries, HonourTheirFilter) {
    World world = weightless_world();
    const Shape disc = Shape::circle(5);
    const BodyId plain = world.create({.shape = disc, .filter = {.mask = 0}});
    const BodyId sensor = world.create({.shape = disc, .sensor = true, .filter = {.category = 2}});
    const BodyId other =
        world.create({.motion = Motion::kinematic, .shape = disc, .filter = {.group = 3}});
    world.create({.shape = disc, .enabled = false});
    EXPECT_THAT(world.bodies_at({}), ElementsAre(plain, sensor, other));
    EXPECT_THAT(world.bodies_at({}, {.group = 0}), ElementsAre(plain, sensor));
    EXPECT_THAT(world.bodies_at({}, {.mask = 2}), ElementsAre(sensor));
    EXPECT_THAT(world.bodies_at({}, {.sensors = false, .ignore = plain}), ElementsAre(other));
    EXPECT_EQ(world.cast_ray({-20, 0}, {20, 0}, {.group = 3})->body, other);
}

TEST_P(Queries, ARayHitsEachKindWhereGeometrySays) {
    for (const Vec2 origin : {Vec2{}, Vec2{100'000, -100'000}}) {
        World world = weightless_world();
        add_fixed(world, Shape::segment({0, -20}, {0, 20}), origin + Vec2{900, 0});
        add_fixed(world, Shape::circle(5), origin + Vec2{100, 3});
        add_fixed(world, Shape::box({20, 20}), origin + Vec2{50, 10});  // only grazed
        add_fixed(world, Shape::capsule({0, -20}, {0, 20}, 4), origin + Vec2{300, 0});
        add_fixed(world, Shape::polygon({{0, 10}, {20, -10}, {20, 10}}), origin + Vec2{600, 0});

        const std::vector<Hit> hits = world.cast_ray_all(origin, origin + Vec2{1000, 0});
        ASSERT_EQ(hits.size(), 4U);
        const std::array<std::pair<float, Vec2>, 4> expected{
            {{96, {-0.8F, -0.6F}}, {296, {-1, 0}}, {610, {-0.7071F, -0.7071F}}, {900, {-1, 0}}}};
        for (std::size_t i = 0; i < hits.size(); ++i) {
            EXPECT_NEAR(hits[i].fraction * 1000, expected[i].first, tolerance().query);
            EXPECT_THAT(hits[i].point - origin, is_near({expected[i].first, 0}, tolerance().query));
            EXPECT_THAT(hits[i].normal, is_near(expected[i].second, 0.002F));
        }
        EXPECT_EQ(world.cast_ray(origin, origin + Vec2{1000, 0})->body, hits[0].body);
        EXPECT_FALSE(world.cast_ray(origin, origin + Vec2{95.9F, 0}));
    }
}

TEST_P(Queries, ARayThatStartsInsideOrHasNoLengthSaysSo) {
    World world = weightless_world();
    add_fixed(world, Shape::box({20, 20}), {});
    for (const Vec2 to : {Vec2{50, 0}, Vec2{1, 2}}) {
        const std::optional<Hit> hit = world.cast_ray({1, 2}, to);
        ASSERT_TRUE(hit);
        EXPECT_TRUE(hit->started_inside());
        EXPECT_EQ(hit->point, (Vec2{1, 2}));
        EXPECT_EQ(hit->fraction, 0);
    }
    EXPECT_FALSE(world.cast_ray({30, 0}, {30, 0}));
    EXPECT_FALSE(world.cast_ray({10, 0}, {30, 0}));
    EXPECT_THAT(world.cast_ray({10, 0}, {-30, 0})->normal, is_near({1, 0}, 0));
    EXPECT_ERROR(world.cast_ray({}, {std::numeric_limits<float>::quiet_NaN(), 0}), "end", "NaN");
    EXPECT_ERROR(world.bodies_overlapping(Shape::circle(1), {{}, {0, 0}}), "rotation");
}

TEST_P(Queries, AShapeSlidesAlongWhatItTouchesAndStopsAtWhatItMeets) {
    World world = weightless_world();
    for (int i = 0; i < 10; ++i)
        add_fixed(world, Shape::box({16, 16}), {static_cast<float>(i) * 16, 8});
    const BodyId wall = add_fixed(world, Shape::box({2, 100}), {121, -50});
    const std::optional<Hit> hit = world.cast_shape(Shape::box({10, 10}), {{0, -5}}, {200, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body, wall);
    EXPECT_NEAR(hit->fraction * 200, 115, tolerance().query);
    EXPECT_THAT(hit->point, is_near({120, -5}, tolerance().query));
}

// Steps the shape along its path, and returns the first body that it overlaps and how far it got.
std::pair<BodyId, float> crawl(const World& world, const Shape& shape, Pose pose, Vec2 travel) {
    constexpr int samples = 400;
    const Vec2 start = pose.position;
    for (int i = 0; i <= samples; ++i) {
        const float fraction = static_cast<float>(i) / samples;
        pose.position = start + travel * fraction;
        const std::vector<BodyId> found = world.bodies_overlapping(shape, pose);
        if (!found.empty()) return {found.front(), fraction};
    }
    return {};
}

TEST_P(Queries, ACastAgreesWithCrawlingAlongThePath) {
    std::mt19937 random(9);
    const auto number = [&](float reach) {
        return reach * (static_cast<float>(random() % 2001) / 1000 - 1);
    };
    const std::array shapes{Shape::circle(9), Shape::box({24, 10}),
                            Shape::capsule({-9, 0}, {9, 0}, 4),
                            Shape::polygon({{-10, 8}, {10, 8}, {2, -10}}), Shape::point()};
    World world = weightless_world();
    for (std::size_t i = 0; i < 24; ++i) {
        world.create({.motion = Motion::kinematic,
                      .shape = shapes[i % 4],
                      .position = {number(150), number(150)},
                      .angle = degrees(number(180))});
    }
    int hits = 0;
    for (std::size_t i = 0; i < 150; ++i) {
        const Shape& shape = shapes[i % shapes.size()];
        const Pose start{{number(150), number(150)}, degrees(number(180)).rotation()};
        const Vec2 travel{number(80), number(80)};
        const auto [body, fraction] = crawl(world, shape, start, travel);
        const std::optional<Hit> hit = world.cast_shape(shape, start, travel);
        ASSERT_EQ(hit.has_value(), bool{body}) << "cast " << i;
        if (!hit) continue;
        ++hits;
        EXPECT_NEAR(hit->fraction, fraction, 1.01 / 400) << "cast " << i;
    }
    EXPECT_GT(hits, 50);
}

}  // namespace
}  // namespace thud::test
