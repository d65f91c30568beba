#pragma once

#include <thud/geometry/vec2.hpp>

namespace thud {

/// A turn as its cosine and sine. A positive turn takes +x toward +y.
struct Rotation {
    float cos = 1;
    float sin = 0;

    friend constexpr bool operator==(Rotation, Rotation) = default;
};

inline namespace THUD_MATH {

constexpr Vec2 rotate(Rotation r, Vec2 v) {
    return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y};
}

constexpr Rotation inverse(Rotation r) {
    return {r.cos, -r.sin};
}
constexpr Vec2 unrotate(Rotation r, Vec2 v) {
    return rotate(inverse(r), v);
}

/// Both turns, one after the other.
constexpr Rotation operator*(Rotation a, Rotation b) {
    return {a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}

}  // namespace THUD_MATH

/// Where a body is: its shape is turned about its origin, then moved to `position`.
struct Pose {
    Vec2 position{};
    Rotation rotation{};

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

inline namespace THUD_MATH {

constexpr Vec2 to_world(const Pose& pose, Vec2 local) {
    return pose.position + rotate(pose.rotation, local);
}

constexpr Vec2 to_local(const Pose& pose, Vec2 world) {
    return unrotate(pose.rotation, world - pose.position);
}

/// `pose` as seen from `frame`. Pair tests work in it to stay exact far from the origin.
constexpr Pose to_local(const Pose& frame, const Pose& pose) {
    return {to_local(frame, pose.position), inverse(frame.rotation) * pose.rotation};
}

constexpr Pose to_world(const Pose& frame, const Pose& local) {
    return {to_world(frame, local.position), frame.rotation * local.rotation};
}

constexpr Pose inverse(const Pose& pose) {
    return to_local(pose, Pose{});
}

}  // namespace THUD_MATH

}  // namespace thud
