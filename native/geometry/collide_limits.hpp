#pragma once

// Shared by `collide` and its vector form.
namespace thud {

/// In pixels. Cores that overlap by less than this may really be apart.
inline constexpr float collide_rounding = 1e-3F;
/// Centres that are nearer give no direction.
inline constexpr float least_offset = 1e-12F;
/// The tangent of the least angle to a face's normal at which two corners count as the nearest
/// points.
inline constexpr float least_slant = 0.005F;

}  // namespace thud
