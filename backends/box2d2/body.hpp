#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <thud/geometry/simulation.hpp>

#include "backends/box2d2/units.hpp"
#include "backends/common/coupling.hpp"
#include "backends/common/divergence.hpp"

namespace thud::box2d2 {

[[nodiscard]] inline BodyIndex index_of(b2Fixture& fixture) {
    return static_cast<BodyIndex>(fixture.GetBody()->GetUserData().pointer);
}
[[nodiscard]] inline std::uint32_t tag_of(b2Fixture& fixture) {
    return static_cast<std::uint32_t>(fixture.GetUserData().pointer);
}

[[nodiscard]] inline bool has_diverged(const b2Body& body, Units units) {
    return detail::is_far_out(units.pixels(body.GetPosition())) || !b2IsValid(body.GetAngle()) ||
           detail::is_runaway({units.pixels(body.GetLinearVelocity()), body.GetAngularVelocity()});
}

/// For the fixtures whose pieces have one.
struct Surfaces {
    std::unordered_map<const b2Fixture*, PieceSurface> given;
    /// In meters, for the box in the middle of each capsule.
    std::unordered_map<const b2Fixture*, float> capsule_radii;

    void erase(const b2Fixture* fixture) {
        given.erase(fixture);
        capsule_radii.erase(fixture);
    }
};

/// A body in a `b2World`, which owns the memory. It takes and gives pixels.
///
/// The engine's body has its origin at the centre of mass. Box2D takes inertia about the origin,
/// and for a small shape far from there its subtraction would leave nothing.
class Body {
public:
    Body(b2World& world, Units units, BodyIndex index, Motion motion, const BodyState& state,
         const BodyProperties& properties);
    /// Takes it out of the world, after which it must not be used.
    void destroy(Surfaces& surfaces);

    void set_properties(const BodyProperties& properties);
    /// `bounce_speed` is in px/s.
    void set_pieces(std::uint32_t batch, std::span<const Piece> pieces, float bounce_speed,
                    Surfaces& surfaces);

    [[nodiscard]] Pose pose() const;
    void set_pose(const Pose& pose);
    [[nodiscard]] Velocity velocity() const;
    void set_velocity(const Velocity& velocity);
    /// Acts until the world's forces are cleared.
    void apply_force(Vec2 force, float torque);

    /// Acts at once, and does not wake it.
    void apply_impulse(Vec2 impulse, float angular);
    [[nodiscard]] detail::CoupledBody coupled() const { return {pose(), velocity(), mass()}; }
    /// In meters.
    void add_lever(JointKind kind, Vec2 lever);
    void remove_lever(JointKind kind, Vec2 lever);

    /// `seconds` is how much of the step has passed.
    [[nodiscard]] bool diverged(float seconds) const;
    /// If it has diverged, puts it where it stood before the step, or for a kinematic
    /// body where it should be `seconds` into it.
    void recover(float seconds);
    /// Call after each step. Returns whether the body is dynamic and may have moved.
    [[nodiscard]] bool finish_step();

    [[nodiscard]] const MassProperties& mass() const { return properties_.mass; }

    [[nodiscard]] b2Body& engine() const { return *body_; }

private:
    struct Batch {
        /// Box2D searches a body's fixtures and contacts one by one, so each further batch of a
        /// fixed body goes on an engine body of its own.
        b2Body* holder = nullptr;
        std::vector<b2Fixture*> fixtures;
    };

    [[nodiscard]] bool dynamic() const { return body_->GetType() == b2_dynamicBody; }
    [[nodiscard]] b2Body* holder_for(std::uint32_t batch);
    [[nodiscard]] b2FixtureDef material() const;
    void apply_mass();
    void move_center(Vec2 center);

    b2Body* body_ = nullptr;
    Units units_;
    BodyProperties properties_;
    /// The engine's mass for each unit of ours.
    float mass_scale_ = 1;
    b2Vec2 last_position_{0, 0};
    float last_angle_ = 0;
    Velocity given_velocity_{};
    detail::Levers levers_;
    std::map<std::uint32_t, Batch> batches_;
};

}  // namespace thud::box2d2
