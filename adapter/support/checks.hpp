#pragma once

#include <string>
#include <string_view>

#include <thud/geometry/vec2.hpp>
#include <thud/limits.hpp>
#include <thud/math.hpp>

// Each check throws an Error that names the field and the value. NaN fails them all.
namespace thud::detail {

[[nodiscard]] std::string to_text(double value);
[[nodiscard]] std::string to_text(Vec2 value);

/// "FIELD must be WANTED, but is VALUE".
[[noreturn]] void refuse(std::string_view field, std::string_view wanted, double value);
[[noreturn]] void refuse(std::string_view field, std::string_view wanted, Vec2 value);
[[noreturn]] void refuse_beyond(std::string_view field, float limit, Vec2 value);

void check_range(std::string_view field, double value, double min, double max);
void check_finite(std::string_view field, double value);

[[nodiscard]] inline bool within(Vec2 value, float limit) {
    return std::abs(value.x) <= limit && std::abs(value.y) <= limit;
}

inline void check_within(std::string_view field, Vec2 value, float limit) {
    if (!within(value, limit)) refuse_beyond(field, limit, value);
}

inline void check_point(std::string_view field, Vec2 value) {
    check_within(field, value, limits::coordinate);
}

inline void check_pose(const Pose& pose) {
    check_point("position", pose.position);
    const Vec2 turn{pose.rotation.cos, pose.rotation.sin};
    if (!(std::abs(length_squared(turn) - 1) < 1e-3F)) refuse("rotation", "of length 1", turn);
}

inline void check_size(std::string_view field, float value) {
    check_range(field, value, limits::min_size, limits::coordinate);
}

[[nodiscard]] inline Rotation checked_rotation(std::string_view field, Angle angle) {
    check_finite(field, angle.degrees());
    return angle.rotation();
}

}  // namespace thud::detail
