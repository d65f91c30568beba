#pragma once

#include <array>
#include <numbers>
#include <vector>

#include "support/support.hpp"

namespace thud::test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr std::array every_joint_kind{JointKind::rod,   JointKind::rope,   JointKind::spring,
                                             JointKind::hinge, JointKind::slider, JointKind::weld,
                                             JointKind::wheel};

inline float weight(const World& world, BodyId body) {
    return world.mass(body) * default_gravity;
}

/// 100 px by 10, lying along x.
inline BodyDef plank_at(Vec2 center) {
    return {.shape = Shape::box({100, 10}), .position = center};
}

/// A joint of any kind that holds up a body which lies 100 px below `from`.
inline JointDef hanger(JointKind kind, BodyId body, BodyId base, Vec2 from = {}) {
    JointDef def{.kind = kind, .body = body, .base = base, .axis = {1, 0}};
    (has_length(kind) ? def.base_anchor : def.anchor) = from;
    return def;
}

/// The times, in seconds, at which `value()` rises through zero over the next `steps`.
template <class Value>
std::vector<float> rising_times(World& world, int steps, const Value& value) {
    std::vector<float> times;
    for (int step = 0; step < steps; ++step) {
        const float before = value();
        world.step();
        const float after = value();
        if (before >= 0 || after < 0) continue;
        times.push_back((static_cast<float>(step) + before / (before - after)) / 60);
    }
    return times;
}

/// The mean time between them, or zero if there are too few.
inline float period_of(const std::vector<float>& times) {
    if (times.size() < 2) return 0;
    return (times.back() - times.front()) / static_cast<float>(times.size() - 1);
}

}  // namespace thud::test
