#pragma once

#include "dynamics/simulation.hpp"
#include "model/body_list.hpp"
#include "model/step_clock.hpp"

namespace thud::detail {

struct Push {
    Vec2 force{};
    float torque = 0;

    friend bool operator==(const Push&, const Push&) = default;
};

constexpr Push operator+(const Push& a, const Push& b) {
    return {a.force + b.force, a.torque + b.torque};
}

/// The game's forces, and damping, which each engine would otherwise do in its own way.
class Loads {
public:
    Loads(const BodyTable& bodies, Simulation& simulation)
        : bodies_(bodies), simulation_(simulation) {}

    /// Throws `Error` if the body's total would be beyond the limits.
    void add_force(BodyIndex body, const Push& push, Lasting lasting);
    /// The same, without waking the body.
    void add_force_if_awake(BodyIndex body, const Push& push, Lasting lasting);
    /// For the coming step of an awake body. It is within the limits.
    void add_field_force(BodyIndex body, const Push& push) {
        loads_[body].for_step = loads_[body].for_step + push;
    }
    /// Call when a body's material or motion is new.
    void track(BodyIndex body);
    void forget(BodyIndex body) { loads_.remove(body); }

    /// Before each step, of which the share `in_earlier_frames` went by before this call.
    void apply(float in_earlier_frames);
    /// After each call's steps.
    void clear_forces(const FrameSpan& frame);

    struct Load {
        BodyIndex body = 0;
        Push for_call{};
        Push for_step{};
        /// The mean of `for_call` over the part of the coming step that earlier frames covered.
        Push earlier{};
    };

    [[nodiscard]] std::vector<Load> save() const { return loads_.items(); }
    void load(const std::vector<Load>& saved) { loads_.assign(saved); }

private:
    [[nodiscard]] bool is_damped(BodyIndex body) const;
    [[nodiscard]] Push with_damping(BodyIndex body, const Push& push) const;

    const BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Load> loads_;
};

}  // namespace thud::detail
