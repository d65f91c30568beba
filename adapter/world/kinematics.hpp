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
        note_stride(target.position - bodies_[body].pose.position);
    }
    /// Has the body go on at the velocity in its record, in place of any target.
    void coast(BodyIndex body);
    /// Drops a target that the body has not reached, and the velocity that was taking it there.
    void cancel_target(BodyIndex body);
    void forget(BodyIndex body) { drives_.remove(body); }
    [[nodiscard]] bool coasting(BodyIndex body) {
        return drives_.contains(body) && drives_[body].mode == Mode::coasting;
    }
    /// Where the body is headed, or else where it is.
    [[nodiscard]] Pose target_of(BodyIndex body);
    /// The same, but one step on for a body that is coasting.
    [[nodiscard]] Pose next_pose(BodyIndex body);
    /// No body's `next_pose` is farther than this from its position, in x or in y.
    [[nodiscard]] float longest_stride() const { return longest_stride_; }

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
    void note_stride(Vec2 stride) { longest_stride_ = std::max(longest_stride_, max_norm(stride)); }

    BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Drive> drives_;
    std::vector<MovedBody> moves_;
    float longest_stride_ = 0;
};

}  // namespace thud::detail
