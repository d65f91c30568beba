#pragma once

#include <optional>
#include <span>
#include <vector>

#include <thud/drag.hpp>

#include "collision/body_caster.hpp"
#include "collision/free_space.hpp"
#include "drag/drag_parts.hpp"
#include "model/body_list.hpp"

namespace thud::detail {

/// Changes the velocity of a point of a dynamic body by about `change`, for the solver to reconcile
/// with the body's joints.
void nudge(const DragParts& parts, BodyIndex body, Vec2 point, Vec2 change);

/// Of the point of a body that is at `point` in the world.
[[nodiscard]] Vec2 velocity_of_point(const DragParts& parts, BodyIndex body, Vec2 point);

/// Slides bodies by sweeps rather than by forces, shoving loose ones ahead of them. No solver is
/// involved, so nothing sinks, sticks or is flung, however far the move and whatever the friction.
class DragSolver {
public:
    struct Shoved {
        BodyIndex body = 0;
        /// Where it was before the first move.
        Pose start{};
    };

    explicit DragSolver(const DragParts& parts) : parts_(parts) {}

    /// Moves the body's record as far along `travel` as it can, and returns the move.
    Vec2 move(BodyIndex body, Vec2 travel, DragMode mode);
    /// Moves the body out of immovable ones that have come into it.
    void free_from_walls(BodyIndex body);

    /// Since the last `clear`.
    [[nodiscard]] BodyList<Shoved>& shoved() { return shoved_; }
    [[nodiscard]] std::span<const ContactChange> bumps() const { return bumps_; }
    void clear();

private:
    Vec2 slide(BodyIndex body, Vec2 travel, DragMode mode);
    /// Returns whether the blocker gave way.
    bool shove(BodyIndex pusher, const BodyHit& blocker, Vec2 travel);
    void shift(BodyIndex body, Vec2 offset);
    [[nodiscard]] std::span<const BodyIndex> solids_near(BodyIndex body, const Bounds& region);
    [[nodiscard]] std::optional<BodyHit> first_blocker(BodyIndex body, Vec2 travel);
    void note_bump(BodyIndex body, const BodyHit& blocker, Vec2 travel);

    DragParts parts_;
    /// The bodies that are pushing, each the next. None of them can be pushed back.
    std::vector<BodyIndex> chain_;
    int sweeps_left_ = 0;
    BodyList<Shoved> shoved_;
    std::vector<ContactChange> bumps_;
    FreeSpace free_space_{parts_.bodies, parts_.broad_phase};
    BodyCaster caster_{parts_.bodies, parts_.rules, parts_.broad_phase};
};

}  // namespace thud::detail
