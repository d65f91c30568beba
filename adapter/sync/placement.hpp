#pragma once

#include <thud/detail/sprite_access.hpp>

// Splits a sprite's whole transform into the rigid part, which its body takes, and the rest, which
// its shape takes. Angles here turn +x toward +y.
namespace thud::detail {

/// The rectangle that a sprite draws.
struct Picture {
    Vec2 size{};
    /// From the picture's own pixels, measured from its centre, to the body. Its `y_axis` has no x.
    Affine to_body{};
};

struct Placement {
    /// Of the body, in the world.
    Vec2 position{};
    Angle angle{};
    Picture picture{};
};

/// The body's y axis follows the sprite's, so a parent that mirrors x leaves the body upright.
/// Throws `Error` for a number that is not finite or is beyond the limits.
[[nodiscard]] Placement place(const SpriteReading& reading, const SpriteLook& look);

/// The same sprite as an unturned body, whose picture is the box around the sprite's.
[[nodiscard]] Placement made_upright(const Placement& placement);

/// The angle under `parent` that `place` turns into `rotation`. The parent is not collapsed.
[[nodiscard]] Angle angle_under(const Affine& parent, Rotation rotation);

/// Whether the parent squeezes so hard that a position in the world cannot be taken back through
/// it.
[[nodiscard]] bool collapsed(const Affine& parent);

}  // namespace thud::detail
