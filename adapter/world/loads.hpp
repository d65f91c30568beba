#pragma once

#include "world/body_list.hpp"
#include "world/simulation.hpp"

namespace thud::detail {

/// The game's forces, and damping, which each engine would otherwise do in its own way.
class Loads {
public:
    Loads(const BodyTable& bodies, Simulation& simulation)
        : bodies_(bodies), simulation_(simulation) {}

    /// Throws `Error` if the body's total would be beyond the limits.
    void add_force(BodyIndex body, Vec2 force, float torque);
    /// Call when a body's material or motion is new.
    void track(BodyIndex body);
    void forget(BodyIndex body) { loads_.remove(body); }

    /// Before each step.
    void apply();
    /// After each call's steps.
    void clear_forces();

private:
    struct Load {
        BodyIndex body = 0;
        Vec2 force{};
        float torque = 0;
    };

    [[nodiscard]] bool is_damped(BodyIndex body) const;
    [[nodiscard]] Load with_damping(const Load& load) const;

    const BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Load> loads_;
};

}  // namespace thud::detail
