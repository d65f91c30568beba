#pragma once

#include <span>
#include <vector>

#include "world/body_list.hpp"
#include "world/simulation.hpp"
#include "world/step_clock.hpp"

namespace thud::detail {

/// Moves kinematic bodies. The world does this itself, so that they end exactly where the game put
/// them on every backend; the simulator is only told their velocity, to push with.
///
/// A frame usually ends part of the way into a step, and a target is where the body is at that
/// moment. The body's record gets there with the frame's last step, but its speed would then swing
/// with the number of frames in each step. So the simulation sees a *timed* pose, which keeps to
/// the game's clock and trails the record by less than a step.
class Kinematics {
public:
    /// What is known of the way that a body took in the last step.
    enum class Path : std::uint8_t {
        /// It may have jumped, as a sprite does that wraps round the screen.
        unknown,
        straight,
        /// It went round the solid bodies in its way.
        sliding,
    };

    /// The move that the game sees, of a body that the simulation sees at its timed pose.
    struct ShownMove {
        BodyIndex body = 0;
        Pose from{};
        Pose to{};
    };

    Kinematics(BodyTable& bodies, Simulation& simulation)
        : bodies_(bodies), simulation_(simulation) {}

    void move_to(BodyIndex body, const Pose& target, Lasting lasting) {
        Drive& drive = drives_[body];
        drive.mode = Mode::sent;
        drive.lasting = lasting;
        drive.path = Path::unknown;
        drive.target = target;
        note_stride(target.position - bodies_[body].pose.position);
    }
    /// Call after `move_to`.
    void note_slide(BodyIndex body) { drives_[body].path = Path::sliding; }
    /// Has the body go on at the velocity in its record, in place of any target.
    void coast(BodyIndex body);
    /// Drops a target that the body has not reached, and the velocity that was taking it there.
    void cancel_target(BodyIndex body);
    void forget(BodyIndex body) { drives_.remove(body); }
    [[nodiscard]] Path path_of(BodyIndex body) {
        return drives_.contains(body) ? drives_[body].path : Path::unknown;
    }
    /// Where the body is headed, or else where it is.
    [[nodiscard]] Pose target_of(BodyIndex body);
    /// The same, but one step on for a body that is coasting.
    [[nodiscard]] Pose next_pose(BodyIndex body);
    /// No body's `next_pose` is farther than this from its position, in x or in y.
    [[nodiscard]] float longest_stride() const { return longest_stride_; }

    /// Works out the coming step and tells the simulator. The frame has `steps_left` whole steps to
    /// go, and then the share `overrun` of one. Returns where the bodies will be after the step.
    std::span<const MovedBody> plan_step(int steps_left, float overrun);
    /// The bodies whose records `plan_step` has put at their timed poses. Once the step has been
    /// simulated, the records are to be given these moves.
    [[nodiscard]] std::span<const ShownMove> shown_moves() const { return shown_moves_; }

    enum class Mode : std::uint8_t { coasting, sent, seeking, arrived };

    struct Drive {
        BodyIndex body = 0;
        Mode mode = Mode::coasting;
        Lasting lasting = Lasting::one_call;
        Path path = Path::unknown;
        /// Whether `timed` differs from the pose in the record.
        bool trailing = false;
        Pose target{};
        Pose timed{};
        /// How far the record moved in the last step.
        Vec2 stride{};

        [[nodiscard]] bool has_target() const {
            return mode == Mode::sent || mode == Mode::seeking;
        }
    };

    struct Saved {
        std::vector<Drive> drives{};
        float longest_stride = 0;
    };

    [[nodiscard]] Saved save() const { return {drives_.items(), longest_stride_}; }
    void load(const Saved& saved) {
        drives_.assign(saved.drives);
        longest_stride_ = saved.longest_stride;
    }

private:
    /// Returns whether the body still moves.
    bool plan(Drive& drive, int steps_left, float overrun);
    /// Returns the record's next pose.
    Pose seek(Drive& drive, int steps_left);
    void note_stride(Vec2 stride) { longest_stride_ = std::max(longest_stride_, max_norm(stride)); }

    BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Drive> drives_;
    std::vector<MovedBody> moves_;
    std::vector<ShownMove> shown_moves_;
    float longest_stride_ = 0;
};

}  // namespace thud::detail
