#pragma once

#include <span>
#include <vector>

#include "world/body_list.hpp"
#include "world/simulation.hpp"
#include "world/step_clock.hpp"

namespace thud::detail {

/// Moves kinematic bodies. The world does this itself, so that they end exactly where the game put
/// them on every backend; the simulator is only told their velocity, to push with.
class Kinematics {
public:
    Kinematics(BodyTable& bodies, Simulation& simulation)
        : bodies_(bodies), simulation_(simulation) {}

    void move_to(BodyIndex body, const Pose& target, Lasting lasting) {
        drives_[body] = {body, Mode::seeking, lasting, target};
    }
    /// Has the body go on at the velocity in its record, in place of any target.
    void coast(BodyIndex body);
    /// Drops a target that the body has not reached, and the velocity that was taking it there.
    void cancel_target(BodyIndex body);
    void forget(BodyIndex body) { drives_.remove(body); }
    /// Where the body is headed, or else where it is.
    [[nodiscard]] Pose target_of(BodyIndex body);

    /// Works out the coming step, of which `steps_left` remain in this call, and tells the
    /// simulator. Returns where the bodies will be after it.
    std::span<const MovedBody> plan_step(int steps_left);

private:
    enum class Mode : std::uint8_t { coasting, seeking, arrived };

    struct Drive {
        BodyIndex body = 0;
        Mode mode = Mode::coasting;
        Lasting lasting = Lasting::one_call;
        Pose target{};
    };

    /// Returns whether the body still moves.
    bool plan(Drive& drive, int steps_left);

    BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Drive> drives_;
    std::vector<MovedBody> moves_;
};

}  // namespace thud::detail
