#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <thud/geometry/simulation.hpp>

#include "backends/chipmunk/engine.hpp"
#include "backends/chipmunk/space.hpp"

namespace thud::chipmunk {

/// A body in a `Space`. The engine's body points back at it, so it stays where it was made.
///
/// Chipmunk lets nothing sleep that touches a kinematic body, so one that stands still is parked:
/// it is static to the engine until it moves again.
class Body {
public:
    Body(Space& space, BodyIndex index, Motion motion, const BodyState& state,
         const BodyProperties& properties);
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() = default;
    /// Takes it out of the space, after which it must not be used.
    void destroy();

    [[nodiscard]] static Body& of(const cpBody* body) {
        return *static_cast<Body*>(body->userData);
    }
    [[nodiscard]] static std::uint32_t tag_of(const cpShape* shape) {
        return static_cast<std::uint32_t>(shape->type);
    }

    /// Null unless its piece has one.
    [[nodiscard]] static const PieceSurface* surface_of(const cpShape* shape) {
        return static_cast<const PieceSurface*>(shape->userData);
    }
    [[nodiscard]] cpBody* engine() const { return body_.get(); }
    [[nodiscard]] BodyIndex index() const { return index_; }
    [[nodiscard]] Motion motion() const { return motion_; }
    [[nodiscard]] const BodyProperties& properties() const { return properties_; }
    void set_properties(const BodyProperties& properties);
    void set_pieces(std::uint32_t batch, std::span<const Piece> pieces);

    [[nodiscard]] Pose pose() const;
    void set_pose(const Pose& pose);
    [[nodiscard]] Velocity velocity() const;
    void set_velocity(const Velocity& velocity);
    /// Acts until it is set again, and does not wake the body.
    void set_force(Vec2 force, float torque);

    /// Adds to its velocity in the substep that is about to be solved. At once, it would look
    /// restless to the engine's test for sleep, which comes first.
    void defer_change(cpVect linear, cpFloat angular) {
        deferred_linear_ = deferred_linear_ + linear;
        deferred_angular_ += angular;
    }
    /// Call after that substep, in case it has fallen asleep instead.
    void drop_deferred() {
        deferred_linear_ = cpvzero;
        deferred_angular_ = 0;
    }

    void wake() { cpBodyActivate(body_.get()); }
    [[nodiscard]] bool awake() const { return cpBodyIsSleeping(body_.get()) == cpFalse; }

    /// True at the first call with each `step`.
    [[nodiscard]] bool first_seen_in(std::uint64_t step);
    /// For a kinematic body that is not parked, after each step.
    void park_if_still(float step_seconds);

private:
    static void accelerate(cpBody* body, cpVect gravity, cpFloat damping, cpFloat seconds);
    void apply_mass();
    [[nodiscard]] Owned<cpShape> make_shape(const Piece& piece) const;

    Owned<cpBody> body_;
    BodyIndex index_;
    Motion motion_;
    BodyProperties properties_;
    Vec2 force_{};
    float torque_ = 0;
    cpVect deferred_linear_ = cpvzero;
    cpFloat deferred_angular_ = 0;
    float seconds_still_ = 0;
    std::uint64_t last_seen_ = 0;
    Space* space_;
    std::map<std::uint32_t, std::vector<Owned<cpShape>>> batches_;
    /// By batch. The shapes point into them.
    std::map<std::uint32_t, std::vector<PieceSurface>> surfaces_;
};

}  // namespace thud::chipmunk
