#pragma once

#include <span>

#include "engine/sharing_trial.hpp"
#include "engine/solver_cache.hpp"
#include "engine/state.hpp"

namespace thud::native {

/// The native rigid-body engine. Each function keeps the contract of its namesake in
/// `thud::Simulator`, and like those it trusts its input.
class Engine {
public:
    /// `rules` must outlive the engine.
    Engine(const SimulationSettings& settings, int substeps, ContactRules& rules);

    void add_body(BodyIndex index, Motion motion, const BodyState& start,
                  const BodyProperties& properties);
    void remove_body(BodyIndex index);
    void set_properties(BodyIndex index, const BodyProperties& properties);
    void set_pieces(BodyIndex index, std::uint32_t batch, std::span<const Piece> pieces);

    void set_pose(BodyIndex index, const Pose& pose);
    void set_velocity(BodyIndex index, const Velocity& velocity);
    [[nodiscard]] Velocity velocity(BodyIndex index) const;
    void apply_force(BodyIndex index, Vec2 force, float torque);

    void wake(BodyIndex index);
    [[nodiscard]] bool awake(BodyIndex index) const { return state_.bodies[index].moving(); }
    void sleep_together(std::span<const BodyIndex> bodies);

    void add_joint(JointIndex index, const JointSpec& spec);
    void remove_joint(JointIndex index);
    void set_drive(JointIndex index, const JointDrive& drive) {
        state_.joints[index].spec.drive = drive;
    }
    [[nodiscard]] JointLoad joint_load(JointIndex index) const { return state_.joints[index].load; }

    /// From a joint's first anchor to its second.
    [[nodiscard]] Vec2 span(JointIndex index) const;
    /// A spring's force needs a true length, which the engine cannot take. Before each step the
    /// caller hands in that of each spring's span.
    void set_spring_length(JointIndex index, float length) {
        state_.joints[index].measured_length = length;
    }

    /// The same for a pulley, whose rope has two lengths.
    void set_pulley(JointIndex index, const JointCoupling& now) {
        state_.joints[index].coupling = now;
    }
    void set_length(JointIndex index, float length) { state_.joints[index].spec.length = length; }
    [[nodiscard]] const JointSpec& spec(JointIndex index) const {
        return state_.joints[index].spec;
    }
    /// Both take `ground_body` too.
    [[nodiscard]] Pose pose(BodyIndex index) const { return state_.body_or_ground(index).pose(); }
    [[nodiscard]] Vec2 local_center(BodyIndex index) const {
        return state_.body_or_ground(index).local_center;
    }

    /// For comparing the vector path of hinges with the plain one.
    void solve_joints_singly() { state_.vector_hinges = false; }

    /// The same for the narrow phase.
    void measure_contacts_singly() { state_.vector_narrow_phase = false; }

    void set_gravity(Vec2 gravity) { state_.settings.gravity = gravity; }
    void step(StepReport& report);

    [[nodiscard]] std::vector<std::byte> save_cache() const { return native::save_cache(state_); }
    /// Throws `bytes::Invalid`.
    bool load_cache(std::span<const std::byte> cache) { return native::load_cache(state_, cache); }

private:
    void run_phases(StepReport& report);

    State state_;
    Workers workers_;
    SharingTrial trial_;
};

}  // namespace thud::native
