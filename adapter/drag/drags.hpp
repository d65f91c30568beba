#pragma once

#include <array>
#include <cassert>

#include "drag/drag_solver.hpp"

namespace thud::detail {

/// The bodies that the game holds. Each step, a held body is swept toward its pointer, and the
/// simulator then sees it standing still there, too heavy for anything to budge: it is pinned. One
/// that has joints is pulled instead, so that they hold.
class Drags {
public:
    explicit Drags(const DragParts& parts) : parts_(parts), solver_(parts) {}

    void grab(BodyIndex body, Vec2 pointer, DragMode mode);
    void set_pointer(BodyIndex body, Vec2 pointer) {
        assert(holds(body));
        holds_[body].pointer = pointer;
    }
    [[nodiscard]] bool holds(BodyIndex body) const { return holds_.contains(body); }
    /// Returns false, and does nothing, if the body is not held.
    bool release(BodyIndex body, Release release);

    void before_step();
    /// Call once the records have the simulator's poses.
    void after_step();

    struct Hold {
        BodyIndex body = 0;
        DragMode mode = DragMode::push;
        /// The point that is held, in the body's frame.
        Vec2 grip{};
        Vec2 pointer{};
        /// Where the sweep left it.
        Pose pose{};
        /// The last few steps' moves, since pointers report less evenly than steps run.
        std::array<Vec2, 4> moves{};
    };

    [[nodiscard]] std::vector<Hold> save() const { return holds_.items(); }
    void load(const std::vector<Hold>& saved) { holds_.assign(saved); }

private:
    void set_pinned(BodyIndex body, bool pinned);
    void follow(Hold& hold);
    void pull(const Hold& hold);
    void find_riders(BodyIndex body, Vec2 up);
    [[nodiscard]] Velocity velocity_of(const Hold& hold) const;

    DragParts parts_;
    DragSolver solver_;
    BodyList<Hold> holds_;
    std::vector<BodyIndex> riders_;
};

}  // namespace thud::detail
