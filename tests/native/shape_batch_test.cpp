#include <thud/geometry/shape_batch.hpp>

#include <random>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <thud/geometry/overlaps.hpp>
#include <thud/math.hpp>

namespace thud {
namespace {

/// Half the shapes are on whole pixels, so that many only touch, or have no size.
class ShapeMaker {
public:
    template <class Shape>
    Shape make() {
        whole_ = random_() % 2 == 0;
        const Vec2 place{number(), number()};
        if constexpr (std::same_as<Shape, Circle>) {
            return {place, std::abs(number())};
        } else if constexpr (std::same_as<Shape, Rect>) {
            return {place, {2 * number(), 2 * number()}};
        } else {
            return {place, {2 * number(), 2 * number()}, degrees(90 * number()).rotation()};
        }
    }

private:
    float number() {
        const float value = std::uniform_real_distribution<float>{-4, 4}(random_);
        return whole_ ? std::trunc(value) : value;
    }

    std::mt19937 random_{7};
    bool whole_ = false;
};

template <class Test>
void expect_answers(const BatchHits& hits, std::size_t size, Test test) {
    ASSERT_EQ(hits.size(), size);
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < size; ++i) {
        ASSERT_EQ(hits[i], test(i)) << "test " << i << " of " << size;
        if (hits[i]) expected.push_back(i);
    }
    std::vector<std::size_t> visited;
    hits.for_each([&](std::size_t index) { visited.push_back(index); });
    EXPECT_EQ(visited, expected);
    EXPECT_EQ(hits.count(), expected.size());
}

template <class A, class B>
void compare_with_single_tests() {
    ShapeMaker maker;
    ShapeBatch<A> a;
    ShapeBatch<B> b;
    BatchHits hits;
    // A short batch after a long one has old shapes past its end.
    for (const std::size_t size : {0, 2000, 1, 31, 32, 33, 0, 100}) {
        a.clear();
        b.clear();
        for (std::size_t i = 0; i < size; ++i) a.push_back(maker.make<A>());
        for (std::size_t i = 0; i < size + 3; ++i) b.push_back(maker.make<B>());
        overlaps_each(a, b, hits);
        expect_answers(hits, size, [&](std::size_t i) { return overlaps(a[i], b[i]); });
        if (size == 2000) {
            EXPECT_GT(hits.count(), 200U);
            EXPECT_LT(hits.count(), 1800U);
        }
        const A one = maker.make<A>();
        overlaps_each(one, b, hits);
        expect_answers(hits, b.size(), [&](std::size_t i) { return overlaps(one, b[i]); });
    }
}

template <class A>
void compare_against_every_kind() {
    compare_with_single_tests<A, Circle>();
    compare_with_single_tests<A, Rect>();
    compare_with_single_tests<A, RotatedRect>();
}

TEST(ShapeBatch, AnswersAsSingleTestsDoAtEveryVectorWidth) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        compare_against_every_kind<Circle>();
        compare_against_every_kind<Rect>();
        compare_against_every_kind<RotatedRect>();
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ShapeBatch, KeepsItsShapesAndLetsOneBeChanged) {
    const std::vector<Circle> circles(40, Circle{{100, 0}, 5});
    ShapeBatch<Circle> batch{circles};
    batch.set(35, {{1, 2}, 3});
    EXPECT_EQ(batch[35].center, (Vec2{1, 2}));
    EXPECT_EQ(batch[35].radius, 3);
    EXPECT_EQ(batch[34].center, (Vec2{100, 0}));

    BatchHits hits;
    overlaps_each(Rect{{0, 0}, {4, 4}}, batch, hits);
    expect_answers(hits, 40, [](std::size_t i) { return i == 35; });
}

}  // namespace
}  // namespace thud
