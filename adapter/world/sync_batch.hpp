#pragma once

#include "world/world_access.hpp"

namespace thud::detail {

/// How a sprite sync moves and reads many bodies: with no checks, and mostly without their records.
/// Beyond this, a sync uses only the public `World`. Valid until the world is restored.
///
/// A body is *sprite-driven* while its destination is where its sync last saw its sprite. Any other
/// order ends that.
class SyncBatch {
public:
    SyncBatch(const World& world, const FrameListener* sync)
        : state_(WorldAccess::state(world)), sync_(sync) {}

    [[nodiscard]] bool contains(BodyId body) const { return state_.bodies.contains(body); }
    /// While it stays the same, no handle goes stale.
    [[nodiscard]] std::uint64_t removal_count() const { return state_.bodies.removal_count(); }
    /// A recording has to see each move as a call of the world, so `follow` must not be used.
    [[nodiscard]] bool is_recorded() const { return state_.journal != nullptr; }

    /// Call after `World::move_to` has sent the body to its sprite.
    void set_sprite_driven(BodyId body) { state_.kinematics.drive_by_sprite(body.index, sync_); }
    [[nodiscard]] bool is_sprite_driven(BodyId body) const {
        return state_.kinematics.driving_sync(body.index) == sync_;
    }
    /// `move_to` for a sprite-driven body that is moving. Returns false, and does nothing, for any
    /// other. `position` is within the limits.
    bool follow(BodyId body, Vec2 position) {
        return state_.kinematics.follow_sprite(body.index, sync_, position);
    }

    [[nodiscard]] bool has_parts(BodyId body) const {
        return contains(body) && state_.bodies[body.index].has_parts();
    }
    [[nodiscard]] bool is_listed_as_moved(BodyId body) const {
        return state_.bodies[body.index].listed_as_moved;
    }

    /// Both are as in `World`, for a living body.
    [[nodiscard]] Pose destination(BodyId body) const {
        return state_.kinematics.target_of(body.index);
    }
    [[nodiscard]] Pose drawn_pose(BodyId body) const {
        return state_.moves.drawn_pose(body.index, state_.clock.fraction());
    }

private:
    WorldState& state_;
    const FrameListener* sync_;
};

}  // namespace thud::detail
