#pragma once

#include <string_view>

namespace thud::test {

/// How far a backend may stray from the ideal result. Pixels, at the default settings.
struct Tolerances {
    /// Anything that is measured rather than simulated, such as a depth.
    float query = 0.01F;
    /// Where a body comes to rest on another.
    float rest = 0.5F;
    /// The top of a tower of ten 32 px boxes.
    float tower = 2;
    /// The same, when the boxes are dropped onto each other.
    float dropped_tower = 2;
    /// An engine that is not ours allocates as it pleases.
    bool step_may_allocate = true;
};

/// Throws `Error` if the table has no row for `backend`.
[[nodiscard]] const Tolerances& tolerances_of(std::string_view backend);

}  // namespace thud::test
