#pragma once

#include <array>
#include <cstdint>

#include <thud/geometry/convex.hpp>
#include <thud/geometry/pool.hpp>

namespace thud::native {

/// Pieces with more are measured singly.
inline constexpr std::size_t max_wide_vertices = 4;

/// The colliders' shapes. A game has many bodies of few shapes, and sharing those keeps them in the
/// cache. Equal shapes usually get one id, and nothing relies on that.
class ConvexStore {
public:
    std::uint32_t acquire(const Convex& convex);
    /// Once for each `acquire`.
    void release(std::uint32_t id);

    ConvexView operator[](std::uint32_t id) const { return entries_[id].convex.view(); }

    /// With the first vertex and normal repeated up to `max_wide_vertices`.
    [[nodiscard]] const Convex& padded(std::uint32_t id) const { return entries_[id].convex; }

private:
    struct Entry {
        Convex convex{};
        std::uint32_t users = 0;
    };

    Pool<Entry> entries_;
    /// By hash, the id last given out. It may since have been freed, or used for another shape.
    std::array<std::uint32_t, 1024> latest_{};
};

}  // namespace thud::native
