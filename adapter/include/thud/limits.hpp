#pragma once

/// Input beyond these is refused with an `Error`.
namespace thud::limits {

/// Positions and sizes, in pixels. A body that moves past it is disabled where it last was.
inline constexpr float coordinate = 4e6F;
/// The smallest radius, side or length of a shape, in pixels.
inline constexpr float min_size = 0.01F;
/// In px/s.
inline constexpr float speed = 1e6F;
/// In radians a second.
inline constexpr float spin = 1e4F;
/// Gravity, and force divided by mass, in px/s².
inline constexpr float acceleration = 1e8F;
inline constexpr float min_density = 1e-6F;
inline constexpr float max_density = 1e6F;
/// Friction, damping and gravity scale.
inline constexpr float coefficient = 1e4F;

}  // namespace thud::limits
