// The direct formulas for rays and discs, and the walk through the grid, against the general sweep.

#include <random>

#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(RoundCasts);

class Scatter {
public:
    explicit Scatter(unsigned seed) : random_(seed), on_lattice_(seed % 2 == 0) {}

    bool one_in(unsigned count) { return random_() % count == 0; }
    /// Whole multiples of 8 in half of the scenes, which makes for grazes, joins and ties.
    float number(float max) {
        const float value = max * static_cast<float>(random_() % 10'000) / 10'000;
        return on_lattice_ ? 8 * std::floor(value / 8) : value;
    }
    Vec2 point(float max) { return {number(max), number(max)}; }
    Angle angle() { return degrees(on_lattice_ || one_in(2) ? 0 : number(360)); }

    Vec2 travel() {
        Vec2 travel = point(1000) - Vec2{496, 496};
        if (one_in(5)) (one_in(2) ? travel.x : travel.y) = 0;
        return travel;
    }

    BodyDef body(Vec2 origin) {
        const Vec2 size = point(one_in(30) ? 600 : 40) + Vec2{16, 16};
        const Shape with_corners = one_in(2)
                                       ? Shape::box(size)
                                       : Shape::polygon({{}, {size.x, 0}, size, {-8, size.y + 8}});
        const Shape shape = one_in(3) ? Shape::circle(size.x / 2) : with_corners;
        return {.motion = one_in(3) ? Motion::kinematic : Motion::fixed,
                .shape = one_in(20) ? Shape::capsule({}, size, 4) : shape.moved(point(16)),
                .position = origin + point(1500),
                .angle = angle(),
                .sensor = one_in(10)};
    }

private:
    std::mt19937 random_;
    bool on_lattice_;
};

void expect_same(const std::optional<Hit>& got, const std::optional<Hit>& plain, Vec2 travel) {
    ASSERT_EQ(got.has_value(), plain.has_value());
    if (!got || !plain) return;
    EXPECT_EQ(got->body, plain->body);
    EXPECT_NEAR(got->fraction * length(travel), plain->fraction * length(travel), 0.15);
    EXPECT_LT(length(got->point - plain->point), 0.15);
}

TEST_P(RoundCasts, AgreeWithTheGeneralSweepAsBodiesComeAndGo) {
    int hits = 0;
    for (unsigned seed = 1; seed <= 6; ++seed) {
        Scatter scatter{seed};
        const Vec2 origin = seed % 3 == 0 ? Vec2{-16'384, 8192} : Vec2{};
        World world = make_world({.backend = GetParam()});
        for (int i = 0; i < 150; ++i) world.create(scatter.body(origin));
        for (int cast = 0; cast < 300; ++cast) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", cast " + std::to_string(cast));
            if (scatter.one_in(10)) world.destroy(world.bodies()[cast % world.body_count()]);
            if (scatter.one_in(10)) world.create(scatter.body(origin));
            const Vec2 from = origin + scatter.point(1500);
            const Vec2 travel = scatter.travel();
            const QueryFilter filter{.sensors = scatter.one_in(2)};

            const std::vector<Hit> all = world.cast_ray_all(from, from + travel, filter);
            expect_same(world.cast_ray(from, from + travel, filter),
                        all.empty() ? std::nullopt : std::optional{all.front()}, travel);
            hits += all.empty() ? 0 : 1;

            // A disc that is made of two parts takes the general path.
            const Shape disc = Shape::circle(8 + scatter.number(16));
            expect_same(
                world.cast_shape(disc, {from}, travel, filter),
                world.cast_shape(Shape::compound({disc, Shape::circle(1)}), {from}, travel, filter),
                travel);
        }
    }
    EXPECT_GT(hits, 900);
}

TEST_P(RoundCasts, GiveTheNormalOfADiscAndOfATurnedBox) {
    World world = make_world({.backend = GetParam()});
    world.create({.motion = Motion::fixed, .shape = Shape::circle(50), .position = {100, 0}});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({40, 40}),
                  .position = {100, 200},
                  .angle = degrees(30)});
    EXPECT_LT(length(world.cast_ray({0, 30}, {200, 30}).value_or(Hit{}).normal - Vec2{-0.8F, 0.6F}),
              1e-5);
    EXPECT_LT(length(world.cast_ray({0, 200}, {200, 200}).value_or(Hit{}).normal -
                     rotate(degrees(210).rotation(), {1, 0})),
              1e-5);
}

TEST_P(RoundCasts, ABatchGivesWhatSingleCastsDoOrWritesNothing) {
    Scatter scatter{1};
    World world = make_world({.backend = GetParam()});
    for (int i = 0; i < 150; ++i) world.create(scatter.body({}));
    std::vector<Ray> rays(100);
    for (Ray& ray : rays) ray = {scatter.point(1500), scatter.point(1500)};
    const Shape box = Shape::box({10, 6});
    std::vector<std::optional<Hit>> of_rays(rays.size());
    std::vector<std::optional<Hit>> of_boxes(rays.size());
    world.cast_rays(rays, of_rays, {.sensors = false});
    world.cast_shapes(box, rays, of_boxes);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto [from, to] = rays[i];
        expect_same(of_rays[i], world.cast_ray(from, to, {.sensors = false}), to - from);
        expect_same(of_boxes[i], world.cast_shape(box, {from}, to - from), to - from);
    }
    EXPECT_GT(std::ranges::count_if(of_rays, &std::optional<Hit>::has_value), 50);

    std::vector<std::optional<Hit>> untouched(rays.size());
    EXPECT_ERROR(world.cast_rays(rays, std::span{untouched}.first(3)), "100 rays", "3 hits");
    rays.back().to.x = std::numeric_limits<float>::quiet_NaN();
    EXPECT_ERROR(world.cast_rays(rays, untouched), "the ray's end");
    EXPECT_EQ(std::ranges::count_if(untouched, &std::optional<Hit>::has_value), 0);
}

}  // namespace
}  // namespace thud::test
