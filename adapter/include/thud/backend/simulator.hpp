#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/joint_spec.hpp>
#include <thud/geometry/simulation.hpp>

namespace thud {

/// The simulate half of a backend: solid bodies and the step, in pixels and seconds.
///
/// The world validates everything first and never calls it from within `step`. It applies damping
/// and impulses itself, wakes the neighbours of a body that it edits, and keeps the true pose of
/// kinematic bodies. Bodies at rest must end up flush, whatever skin the engine uses.
class Simulator {
public:
    virtual ~Simulator() = default;

    /// Adds a body with no pieces. To change its motion, the world removes it and adds it again.
    virtual void add_body(BodyIndex body, Motion motion, const BodyState& state,
                          const BodyProperties& properties) = 0;
    virtual void remove_body(BodyIndex body) = 0;
    /// Applies to existing contacts too. Keeps the pose, and the numbers that `velocity` returns.
    virtual void set_properties(BodyIndex body, const BodyProperties& properties) = 0;
    /// Replaces the pieces that the body has under `batch`. Most bodies use only batch 0; a large
    /// one is handed over a region at a time. Leaves a sleeping body asleep if the batch is new.
    virtual void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) = 0;

    /// For any motion. Keeps the velocity.
    virtual void set_pose(BodyIndex body, const Pose& pose) = 0;
    /// For a dynamic or kinematic body. A kinematic body that moves, however slowly, wakes what it
    /// touches and keeps it awake; one that stands still lets it sleep.
    virtual void set_velocity(BodyIndex body, const Velocity& velocity) = 0;
    /// For a dynamic body.
    [[nodiscard]] virtual Velocity velocity(BodyIndex body) const = 0;
    /// For an awake dynamic body, once before a step: acts at the centre of mass throughout that
    /// step, and does not by itself keep the body awake.
    virtual void apply_force(BodyIndex body, Vec2 force, float torque) = 0;

    /// For a dynamic body. It restarts the time to sleep; bodies that sleep with it follow by the
    /// next step.
    virtual void wake(BodyIndex body) = 0;
    [[nodiscard]] virtual bool awake(BodyIndex body) const = 0;

    /// Joined bodies sleep and wake together, and collide if `ContactRules` says so. The world
    /// removes a body's joints before it removes the body or changes its mass properties.
    virtual void add_joint(JointIndex joint, const JointSpec& spec) = 0;
    virtual void remove_joint(JointIndex joint) = 0;
    /// For a hinge, slider or wheel.
    virtual void set_drive(JointIndex joint, const JointDrive& drive) = 0;
    /// In the last step in which the joint was awake; zero before the first.
    [[nodiscard]] virtual JointLoad joint_load(JointIndex joint) const = 0;

    virtual void set_gravity(Vec2 gravity) = 0;
    /// Runs one fixed step and appends to `report`.
    virtual void step(StepReport& report) = 0;

    // The rest is optional, and serves a world that is switched or restored. That makes a new
    // simulator, adds every body, piece and joint, and then calls these before any step.

    /// The bodies were added asleep, and rest on or are joined to each other. Puts back to sleep
    /// any that adding a joint woke. Returns whether they will wake together by themselves; if not,
    /// the world sees to that.
    virtual bool sleep_together(std::span<const BodyIndex> /*bodies*/) { return false; }
    /// What the simulator remembers beyond what it was told, such as the last step's impulses.
    /// The bytes go into files, so they are to be portable and to state their own version.
    [[nodiscard]] virtual std::vector<std::byte> save_memory() const { return {}; }
    /// Returns false, having changed nothing, for another version. Throws `Error` for bytes that
    /// are not valid or do not fit the bodies, and is then destroyed.
    virtual bool load_memory(std::span<const std::byte> /*memory*/) { return false; }

    /// `spec` differs from the joint's last one only in its length, as it does at each step of a
    /// winch. The bodies are to follow without keeping the speed at which they did.
    virtual void set_length(JointIndex joint, const JointSpec& spec) {
        remove_joint(joint);
        add_joint(joint, spec);
    }
    /// `set_pose`, where the world mends a dynamic body's last step and the game has not moved it.
    virtual void correct_pose(BodyIndex body, const Pose& pose) { set_pose(body, pose); }
};

}  // namespace thud
