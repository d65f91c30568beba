#include "benchmarks/pairs.hpp"

#include <cmath>

#include <thud/geometry/overlaps.hpp>
#include <thud/geometry/shape_batch.hpp>

namespace thud::benchmark {
namespace {

// The plain tests take no negative sizes and no circle of radius zero. They have no branches,
// since whether two shapes overlap is too random to predict.

bool plain_test(const Circle& a, const Circle& b) {
    const float x = a.center.x - b.center.x;
    const float y = a.center.y - b.center.y;
    const float radius = a.radius + b.radius;
    return x * x + y * y < radius * radius;
}

float clamped(float value, float low, float high) {
    return std::min(std::max(value, low), high);
}

bool plain_test(const Rect& rect, const Circle& circle) {
    const auto [left, top] = rect.position;
    const float x = circle.center.x - clamped(circle.center.x, left, left + rect.size.x);
    const float y = circle.center.y - clamped(circle.center.y, top, top + rect.size.y);
    return x * x + y * y < circle.radius * circle.radius;
}

bool plain_test(const RotatedRect& rect, const Circle& circle) {
    const auto [cos, sin] = rect.rotation;
    const Vec2 offset = circle.center - rect.center;
    const Vec2 half = rect.size * 0.5F;
    const float across = cos * offset.x + sin * offset.y;
    const float down = cos * offset.y - sin * offset.x;
    const float x = across - clamped(across, -half.x, half.x);
    const float y = down - clamped(down, -half.y, half.y);
    return x * x + y * y < circle.radius * circle.radius;
}

bool plain_test(const RotatedRect& a, const RotatedRect& b) {
    const auto [cos_a, sin_a] = a.rotation;
    const auto [cos_b, sin_b] = b.rotation;
    const float cos = std::abs(cos_a * cos_b + sin_a * sin_b);
    const float sin = std::abs(cos_a * sin_b - sin_a * cos_b);
    const auto [x, y] = (b.center - a.center) * 2;
    const float gap_1 =
        std::abs(cos_a * x + sin_a * y) - a.size.x - cos * b.size.x - sin * b.size.y;
    const float gap_2 =
        std::abs(cos_a * y - sin_a * x) - a.size.y - sin * b.size.x - cos * b.size.y;
    const float gap_3 =
        std::abs(cos_b * x + sin_b * y) - b.size.x - cos * a.size.x - sin * a.size.y;
    const float gap_4 =
        std::abs(cos_b * y - sin_b * x) - b.size.y - sin * a.size.x - cos * a.size.y;
    return std::max(std::max(gap_1, gap_2), std::max(gap_3, gap_4)) < 0;
}

template <class Test>
HitCounter one_by_one(const PairSet& set, Test test) {
    const auto counter_for = [test](const auto& pairs) -> HitCounter {
        return [&pairs, test] {
            std::size_t hits = 0;
            for (std::size_t i = 0; i < pairs.a.size(); ++i) {
                hits += static_cast<std::size_t>(test(pairs.a[i], pairs.b[i]));
            }
            return hits;
        };
    };
    return std::visit(counter_for, set);
}

}  // namespace

HitCounter plain_hit_counter(const PairSet& set) {
    return one_by_one(set, [](const auto& a, const auto& b) { return plain_test(a, b); });
}

HitCounter overlaps_hit_counter(const PairSet& set) {
    return one_by_one(set, [](const auto& a, const auto& b) { return overlaps(a, b); });
}

HitCounter batch_hit_counter(const PairSet& set) {
    const auto counter_for = []<class A, class B>(const Pairs<A, B>& pairs) -> HitCounter {
        return
            [a = ShapeBatch<A>{pairs.a}, b = ShapeBatch<B>{pairs.b}, hits = BatchHits{}]() mutable {
                overlaps_each(a, b, hits);
                return hits.count();
            };
    };
    return std::visit(counter_for, set);
}

}  // namespace thud::benchmark
