#pragma once

#include <string_view>

namespace thud::test {

/// How far a backend may stray from the ideal result. Pixels, at the default settings.
struct Tolerances {
    /// Anything that is measured rather than simulated, such as a depth.
    float query = 0.01F;
    /// A position, or a speed in px/s, reached without touching anything.
    float flight = 0.05F;
    /// A speed in px/s that contacts had a part in.
    float speed = 2;
    /// The height of a bounce after a drop of 200 px.
    float rebound = 5;
    /// The length of a slide of about 100 px.
    float slide = 4;
    /// Where a body comes to rest on another.
    float rest = 0.5F;
    /// The top of a tower of ten 32 px boxes, and its sideways drift.
    float tower = 2;
    /// The top of that tower when its boxes are dropped onto each other.
    float dropped_tower = 2;
    /// How far sideways a 64 px crate ends up when a pyramid lands a row at a time.
    float skid = 1;
    /// How far a hinge rests beyond a limit, in degrees.
    float joint_degrees = 0.5F;
};

/// Throws `Error` if the table has no row for `backend`.
[[nodiscard]] const Tolerances& tolerances_of(std::string_view backend);

}  // namespace thud::test
