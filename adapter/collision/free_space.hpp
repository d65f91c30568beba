#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "collision/body_broad_phase.hpp"
#include "shapes/depenetrator.hpp"

namespace thud::detail {

/// What a body is to a shape that looks for a free place.
enum class Hindrance : std::uint8_t {
    none,
    /// The shape must not end in it.
    obstacle,
    /// Nor pass through it.
    wall,
    /// Not even on its way out of a wall that this one abuts.
    barrier,
};

/// One-way bodies are none, since things may be inside them. Of the others, a dynamic one is an
/// obstacle and the rest are walls.
[[nodiscard]] Hindrance hindrance_of(const BodyRecord& record);

struct FreePlaceQuery {
    PlacedShape shape;
    /// Whether masks count as their outlines, as they do in a simulator.
    bool as_solids = true;
    /// In pixels.
    float reach = std::numeric_limits<float>::infinity();
    /// In pixels: an overlap that is no deeper does not count. At zero none at all is left.
    float slop = 0;
    /// Breaks ties.
    Vec2 up{};
    std::function<Hindrance(BodyIndex)> hindrance{};
    /// For a body that a wall has come over. Each wall that does not hold its middle is then a
    /// barrier, so that it does not leave by the floor.
    bool overrun = false;
};

/// Hands a world's bodies to the depenetrator.
class FreeSpace {
public:
    FreeSpace(const BodyTable& bodies, BodyBroadPhase& broad_phase)
        : bodies_(bodies), broad_phase_(broad_phase) {}

    /// The nearest position at which the shape is free, which is its own if it is so already.
    [[nodiscard]] std::optional<Vec2> nearest(const FreePlaceQuery& query);

private:
    class BodyPieces;

    /// Those near `region` that hinder at least so much, in order. Valid until the next call.
    std::span<const BodyIndex> find_bodies(const FreePlaceQuery& query, const Bounds& region,
                                           Hindrance at_least);
    [[nodiscard]] Hindrance hindrance_to(const FreePlaceQuery& query, BodyIndex body);
    [[nodiscard]] bool overlaps_any(const FreePlaceQuery& query, Vec2 position);

    const BodyTable& bodies_;
    BodyBroadPhase& broad_phase_;
    Depenetrator depenetrator_;
    PairTester tester_;
    std::vector<Convex> own_pieces_;
    std::vector<BodyIndex> found_;
};

}  // namespace thud::detail
