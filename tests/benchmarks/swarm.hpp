#pragma once

#include <cstddef>
#include <vector>

#include <thud/geometry/proxy.hpp>

// Sprites that the game moves by hand, and wants only the overlaps of. Lengths are pixels.
namespace thud::benchmark {

/// An upright box, or a circle as wide as it is.
struct SwarmSprite {
    Vec2 position{};
    Vec2 size{};
    /// In a frame.
    Vec2 velocity{};
    bool round = false;

    [[nodiscard]] Bounds bounds() const { return Bounds::around(position, size * 0.5F); }
};

struct Swarm {
    /// Of the square that the sprites' centres stay in, from the origin.
    float side = 0;
    /// Of any sprite, in x or y.
    float largest_size = 0;
    std::vector<SwarmSprite> sprites{};

    /// The game's part of a frame.
    void move();
};

/// Half circles and half boxes, from 8 to 32 px, spread evenly so that a quarter overlap another.
[[nodiscard]] Swarm even_swarm(std::size_t count);
/// The same, but a tenth are in tight clusters of 100, and eight are from 500 to 4,000 px.
[[nodiscard]] Swarm uneven_swarm(std::size_t count);

/// The test that a game would write for itself, in `Real` arithmetic.
template <class Real = float>
[[nodiscard]] bool overlap(const SwarmSprite& a, const SwarmSprite& b) {
    const Real radius = (a.round ? Real{a.size.x} / 2 : 0) + (b.round ? Real{b.size.x} / 2 : 0);
    const auto beyond = [&](float Vec2::*axis) {
        const Real offset = Real{a.position.*axis} - b.position.*axis;
        const Real cores = (a.round ? 0 : Real{a.size.*axis}) + (b.round ? 0 : b.size.*axis);
        return std::max(offset, -offset) - cores / 2;
    };
    if (radius == 0) return std::max(beyond(&Vec2::x), beyond(&Vec2::y)) < 0;
    const Real x = std::max<Real>(beyond(&Vec2::x), 0);
    const Real y = std::max<Real>(beyond(&Vec2::y), 0);
    return x * x + y * y < radius * radius;
}

}  // namespace thud::benchmark
