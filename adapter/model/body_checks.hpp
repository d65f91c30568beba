#pragma once

#include <string_view>

#include "model/body_table.hpp"

namespace thud::detail {

/// Of all but the pose and the velocity.
void check_fields(const BodyDef& def);
void check_velocity(const Velocity& velocity);

/// Throws an `Error` that says that `action` is only for bodies with the motion `wanted`.
void check_motion(std::string_view action, Motion actual, Motion wanted);

}  // namespace thud::detail
