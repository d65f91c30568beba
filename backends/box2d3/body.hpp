#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <thud/geometry/simulation.hpp>

#include "backends/box2d3/engine.hpp"
#include "backends/common/coupling.hpp"
#include "backends/common/divergence.hpp"

namespace thud::box2d3 {

[[nodiscard]] inline BodyIndex index_of(const b2BodyMoveEvent& event) {
    return static_cast<BodyIndex>(reinterpret_cast<std::uintptr_t>(event.userData));
}

/// A body in a Box2D world, which owns the memory. It takes and gives pixels.
///
/// The engine's body has its origin at the centre of mass, which keeps a small shape far from its
/// own origin exact.
class Body {
public:
    struct Batch {
        std::vector<b2ShapeId> shapes;
        /// Kept by a dynamic body, whose shapes are made again when its centre of mass moves.
        std::vector<Piece> pieces;
    };

    Body(b2WorldId world, Units units, float sleep_speed, BodyIndex index, Motion motion,
         const BodyState& state, const BodyProperties& properties);

    /// If the centre of mass moves, every batch must then be set again.
    void set_properties(const BodyProperties& properties);
    /// Returns the shapes of the pieces, in their order.
    std::span<const b2ShapeId> set_pieces(std::uint32_t batch, std::span<const Piece> pieces);
    [[nodiscard]] const std::map<std::uint32_t, Batch>& batches() const { return batches_; }

    [[nodiscard]] Pose pose() const { return {center_.position - offset(), center_.rotation}; }
    void set_pose(const Pose& pose);
    [[nodiscard]] Velocity velocity() const;
    void set_velocity(const Velocity& velocity);
    /// Acts until `end_step`.
    void apply_force(Vec2 force, float torque);
    /// Of gravity and that force, for a dynamic body.
    [[nodiscard]] Vec2 acceleration(Vec2 gravity) const {
        return gravity * properties_.gravity_scale + force_ / mass().mass;
    }
    /// Acts at once, and does not wake it.
    void apply_impulse(Vec2 impulse, float angular) const;
    [[nodiscard]] detail::CoupledBody coupled() const { return {pose(), velocity(), mass()}; }
    /// Restarts the time to sleep, once `end_step` has followed a step.
    void wake();

    /// In meters.
    void add_lever(JointKind kind, Vec2 lever);
    void remove_lever(JointKind kind, Vec2 lever);
    [[nodiscard]] bool jointed() const { return dynamic() && joint_count_ > 0; }

    [[nodiscard]] bool diverged() const;
    /// Puts it back where it was before the pass, and if it is dynamic, at rest.
    void recover();

    /// Counts the joints and pressing contacts that keep the body from free flight.
    void add_holds(int count);
    [[nodiscard]] bool held() const { return holds_ > 0; }
    /// Three are the fewest that can hold it from all sides.
    [[nodiscard]] bool hemmed_in() const { return dynamic() && holds_ >= 3; }

    /// These three are due only for a body that was edited, or whose last hold has gone.
    /// In free flight, the engine's velocity leads the true one by `lead_seconds` of acceleration.
    void begin_step(Vec2 gravity, float lead_seconds);
    void begin_pass() const;
    /// Returns whether they are due in the next step too.
    [[nodiscard]] bool end_step();

    /// Takes the result of an engine step, and returns how many strides the body took.
    float take_move(const b2BodyMoveEvent& event) {
        const Pose before = std::exchange(center_, pose_of(event.transform, units_));
        if (event.fellAsleep) lead_ = {};
        const Rotation turn = inverse(before.rotation) * center_.rotation;
        return strides(center_.position - before.position,
                       std::max(magnitude(turn.sin), 1 - turn.cos));
    }

    /// A stride is as far as it may go between two searches for contacts. `turn` is in radians.
    [[nodiscard]] float strides(Vec2 travel, float turn) const {
        if (!held()) return max_norm(travel) * strides_per_pixel_;
        // What a kinematic body pushes must meet a wall before it is driven into it.
        if (kinematic()) return units_.meters(max_norm(travel)) / speculative_distance();
        return std::max(max_norm(travel) * strides_per_pixel_, turn * strides_per_radian_);
    }

    /// The speed that a unit impulse gives it, along a line that passes `lever` meters from its
    /// centre of mass.
    [[nodiscard]] float inverse_effective_mass(float lever) const {
        return inverse_mass_ + inverse_inertia_ * lever * lever;
    }
    /// In the engine's units.
    [[nodiscard]] float inverse_inertia() const { return inverse_inertia_; }
    [[nodiscard]] bool kinematic() const { return motion_ == Motion::kinematic; }
    [[nodiscard]] bool dynamic() const { return motion_ == Motion::dynamic; }
    [[nodiscard]] const MassProperties& mass() const { return properties_.mass; }
    /// The pose of its centre of mass.
    [[nodiscard]] const Pose& center() const { return center_; }
    [[nodiscard]] b2BodyId id() const { return id_; }

private:
    [[nodiscard]] Vec2 offset() const { return rotate(center_.rotation, properties_.mass.center); }
    [[nodiscard]] b2ShapeDef shape_def() const;
    void set_engine_velocity(const Velocity& velocity);
    void apply_mass();
    void measure_strides(std::span<const Piece> pieces);

    Units units_;
    Motion motion_;
    Pose center_;
    float strides_per_pixel_ = 0;
    float strides_per_radian_ = 0;
    int holds_ = 0;
    BodyProperties properties_;
    b2BodyId id_{};
    bool woken_ = false;
    Velocity lead_{};
    Velocity given_velocity_{};
    detail::Levers levers_;
    int joint_count_ = 0;
    Vec2 force_{};
    float torque_ = 0;
    /// The engine's mass for each unit of ours.
    float mass_scale_ = 1;
    float inverse_mass_ = 0;
    float inverse_inertia_ = 0;
    std::map<std::uint32_t, Batch> batches_;
};

}  // namespace thud::box2d3
