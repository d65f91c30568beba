#pragma once

#include <memory>
#include <vector>

#include <thud/backend/backend.hpp>

#include "dynamics/collider_stream.hpp"
#include "dynamics/revisions.hpp"
#include "dynamics/sleep_groups.hpp"
#include "model/body_table.hpp"
#include "model/joint_table.hpp"

namespace thud::detail {

/// It keeps its direction. What is not finite has none, and stops.
[[nodiscard]] Velocity slowed_to_limits(const Velocity& velocity);

/// Keeps a backend's simulator in step with the body records. A world with no dynamic body never
/// starts one, so a game that only detects collisions pays nothing for physics.
class Simulation {
public:
    Simulation(const Backend& backend, const SimulationSettings& settings, Tuning tuning,
               BodyTable& bodies, JointTable& joints, PairRules& rules);

    /// Call before a body becomes dynamic. If it throws, nothing has changed.
    void start();
    [[nodiscard]] bool started() const { return simulator_ != nullptr; }
    [[nodiscard]] bool holds(BodyIndex body) const { return body < held_.size() && held_[body]; }
    /// Whether the body's contacts go through the pre-solve filter.
    [[nodiscard]] bool filters(BodyIndex body) const {
        return holds(body) && stream_->is_tagged(body);
    }
    [[nodiscard]] const SimulationSettings& settings() const { return settings_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    /// Each does nothing for a body that the simulator has no use for. A body's joints come and
    /// go with it.
    void add(BodyIndex body);
    /// Leaves the body's velocity in its record.
    void remove(BodyIndex body);
    void update_properties(BodyIndex body);
    /// Also after a change of filter.
    void update_pieces(BodyIndex body);
    /// The same for a tile grid, of which only this cell has changed.
    void update_tile(BodyIndex body, Cell cell);
    /// Wakes the body, and frees it if it has been walled in.
    void tiles_changed_near(BodyIndex body);
    void update_pose(BodyIndex body);
    /// The same for a dynamic body whose last step has been mended.
    void correct_pose(BodyIndex body);
    void wake(BodyIndex body);
    void apply_force(BodyIndex body, Vec2 force, float torque);

    [[nodiscard]] Velocity velocity(BodyIndex body) const;
    void set_velocity(BodyIndex body, const Velocity& velocity);
    [[nodiscard]] bool asleep(BodyIndex body) const;
    void set_gravity(Vec2 gravity);

    /// Each does nothing for a joint that the simulator has no use for, and otherwise wakes it.
    void add_joint(JointIndex joint);
    void remove_joint(JointIndex joint);
    void update_motor(JointIndex joint);
    void update_length(JointIndex joint);
    /// After any other change to its record.
    void update_joint(JointIndex joint);
    [[nodiscard]] JointLoad joint_load(JointIndex joint) const;

    /// Valid until the next step. It has a note for each moved body.
    const StepReport& step(bool wants_impulses);
    /// Adds to that step's impulses, if it wanted them, an impact that shared code has solved.
    void note_impulse(const ContactImpulse& impulse) {
        if (report_.wants_impulses) report_.impulses.push_back(impulse);
    }

    /// With the records, this is enough to fill a new simulator.
    struct Saved {
        bool started = false;
        /// By index.
        std::vector<BodyIndex> asleep{};
    };

    /// With this too, the new simulator is given exactly what the old one had.
    struct Cache {
        /// By index.
        std::vector<BodyIndex> held{};
        /// By the last step.
        std::vector<BodyIndex> moved{};
        ColliderStream::Saved stream{};
    };

    [[nodiscard]] Saved save() const;
    [[nodiscard]] Cache save_cache() const;
    [[nodiscard]] std::vector<std::byte> save_solver_cache() const;
    /// For a simulation that holds no actor, and whose records have the bodies' velocities. `cache`
    /// may be null, and `touching` is the solid pairs in contact. Returns whether the simulator
    /// took `solver_cache`.
    bool resume(const Saved& saved, const Cache* cache, std::span<const IdPair> touching,
                std::span<const std::byte> solver_cache = {});
    /// Moves everything into a simulator of `backend`. If it throws, nothing has changed.
    void switch_to(const Backend& backend, Tuning tuning, std::span<const IdPair> touching);

private:
    void make_simulator();
    [[nodiscard]] bool needs(BodyIndex body) const;
    void hand_over(BodyIndex body, bool awake);
    /// Returns false if the simulator has no use for the joint, or has it already.
    bool hand_over_joint(JointIndex joint);
    void regroup_sleepers(std::span<const BodyIndex> asleep, std::span<const IdPair> touching);
    void send_pose(BodyIndex body, void (Simulator::*send)(BodyIndex, const Pose&));
    void wake_group_of(BodyIndex body);

    decltype(Backend::make_simulator) make_simulator_;
    SimulationSettings settings_;
    Tuning tuning_;
    BodyTable& bodies_;
    JointTable& joints_;
    PairRules& rules_;
    std::unique_ptr<Simulator> simulator_;
    std::vector<bool> held_;
    Revisions revisions_;
    StepReport report_;
    /// Made with the simulator.
    std::unique_ptr<ColliderStream> stream_;
    /// Those that the simulator was given asleep, and does not know to belong together.
    SleepGroups sleep_groups_;
};

}  // namespace thud::detail
