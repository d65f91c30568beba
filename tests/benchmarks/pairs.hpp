#pragma once

#include <cstddef>
#include <functional>
#include <variant>
#include <vector>

#include <thud/geometry/simple_shapes.hpp>

// Yes/no tests of two shapes, with no world.
namespace thud::benchmark {

/// Few enough to stay in the cache.
inline constexpr std::size_t pairs_in_set = 1024;

template <class A, class B>
struct Pairs {
    std::vector<A> a;
    std::vector<B> b;
};

using PairSet = std::variant<Pairs<Circle, Circle>, Pairs<Rect, Circle>, Pairs<RotatedRect, Circle>,
                             Pairs<RotatedRect, RotatedRect>>;

/// Tests each pair of a set, which outlives it, and returns how many overlap.
using HitCounter = std::function<std::size_t()>;

[[nodiscard]] HitCounter plain_hit_counter(const PairSet& set);
[[nodiscard]] HitCounter overlaps_hit_counter(const PairSet& set);
[[nodiscard]] HitCounter batch_hit_counter(const PairSet& set);

}  // namespace thud::benchmark
