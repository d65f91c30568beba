#pragma once

#include <cstdint>

#include <thud/geometry/pool.hpp>
#include <thud/geometry/simulation.hpp>

namespace thud::native {

/// In doubles, so that slow motion is not rounded away far from the origin.
struct WorldPoint {
    double x = 0;
    double y = 0;
};

constexpr Vec2 operator-(WorldPoint a, WorldPoint b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y)};
}

constexpr WorldPoint operator+(WorldPoint point, Vec2 offset) {
    return {point.x + offset.x, point.y + offset.y};
}

constexpr Vec2 rounded(WorldPoint point) {
    return point - WorldPoint{};
}

/// The solver slot that every body shares while it is not moving.
inline constexpr std::uint32_t still_slot = 0;

/// The narrow phase reads only its first cache line.
struct alignas(64) Body {
    /// The centre of mass.
    WorldPoint center{};
    Rotation rotation{};
    Vec2 local_center{};
    /// At least the distance from the centre of mass to any point of the body.
    float reach = 0;
    /// At least how far its surface moves when it turns by a radian: zero for a centred disc.
    float turn_reach = 0;
    /// How far it may stray from its planned path before its contacts are found again.
    float leeway = 0;
    /// Awake dynamic bodies and moving kinematic ones have a slot of their own.
    std::uint32_t slot = still_slot;
    std::uint32_t first_collider = no_index;
    /// How many of its contacts the solver has.
    std::uint32_t lane_count = 0;
    Motion motion = Motion::fixed;
    /// Whether it had a contact or a joint in the solver in its last step.
    bool supported = false;
    /// Whether its last impact lost no energy, and nothing has set its velocity since.
    bool rebounding = false;
    /// False while its island is too large for finer substeps, so that no sag or blow is worth a
    /// look.
    bool refinable = true;
    /// Its island's place in `level_divisions`.
    std::uint8_t level = 0;

    Vec2 acceleration{};
    float angular_acceleration = 0;
    float inverse_mass = 0;
    float inverse_inertia = 0;
    float root_friction = 0;
    float restitution = 0;
    float gravity_scale = 0;
    float slow_seconds = 0;
    /// What the next step's removal of overlap starts from.
    Vec2 next_push{};
    /// Bodies that sleep together form a ring.
    BodyIndex next_asleep = no_index;
    /// One bit for each colour in which it has a contact.
    std::uint32_t colors = 0;
    std::uint32_t joint_count = 0;
    /// How many of its contacts, solved or watched, are with bodies that are not dynamic.
    std::uint32_t wall_count = 0;

    [[nodiscard]] bool moving() const { return slot != still_slot; }
    [[nodiscard]] bool dynamic() const { return motion == Motion::dynamic; }

    [[nodiscard]] Pose pose() const {
        return {rounded(center + -rotate(rotation, local_center)), rotation};
    }

    void place(const Pose& pose) {
        rotation = pose.rotation;
        center = WorldPoint{} + pose.position + rotate(rotation, local_center);
    }
};

/// A piece of a body.
struct alignas(64) Collider {
    /// Around the vertices, in the body's frame.
    Bounds core{};
    /// Its id in the `ConvexStore`.
    std::uint32_t convex = 0;
    float radius = 0;
    /// At least how far the surface moves when the body turns by a radian: zero for a centred disc.
    float turn_reach = 0;
    /// The smaller side of the piece's bounds.
    float thickness = 0;
    /// A float, so that a vector takes it with the three before it.
    float vertex_count = 0;
    BodyIndex body = 0;
    std::uint32_t batch = 0;
    std::uint32_t tag = 0;
    /// Its place in `State::indexes`.
    std::uint8_t index = 0;
    /// Its place in `State::surfaces`, if it has one.
    std::uint32_t surface = no_index;
    /// Counts the pieces of a batch. With `body` and `batch` it orders colliders in a way that does
    /// not depend on where they are stored.
    std::uint32_t ordinal = 0;
    std::uint32_t next = no_index;
};

/// Kept apart from `Collider` because every step reads them for every nearby pair.
struct ColliderBounds {
    /// Covers the coming step's travel, and half the contact margin.
    Bounds swept = Bounds::empty();
    /// What the broad phase holds: larger, so that it seldom changes.
    Bounds padded = Bounds::empty();
};

}  // namespace thud::native
