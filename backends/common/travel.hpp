#pragma once

#include <thud/geometry/bounds.hpp>

namespace thud::detail {

/// How far a box can be expected to move next time, for a tree to leave room ahead of it.
/// A jump of more than its own size is taken for a teleport, which predicts nothing.
[[nodiscard]] constexpr Vec2 expected_travel(const Bounds& before, const Bounds& now) {
    const Vec2 travel = now.center() - before.center();
    return max_norm(travel) > max_norm(now.size()) ? Vec2{} : travel;
}

}  // namespace thud::detail
