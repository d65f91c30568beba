#pragma once

#include <bit>
#include <span>
#include <utility>
#include <vector>

#include <thud/frame_listener.hpp>
#include <thud/limits.hpp>

#include "support/checks.hpp"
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
        stop_leading(body);
        drive.target = target;
        note_stride(target.position - bodies_[body].pose.position);
    }
    /// A body is *led* by a sprite sync while its destination is where that sync last saw its
    /// sprite. Any other order ends that. Call `lead` after the sync's `move_to`.
    void lead(BodyIndex body, const FrameListener* leader) {
        if (body >= leaders_.size()) leaders_.resize(std::size_t{body} + 1);
        leaders_[body] = leader;
    }
    void stop_leading(BodyIndex body) {
        if (body < leaders_.size()) leaders_[body] = nullptr;
    }
    [[nodiscard]] const FrameListener* leader_of(BodyIndex body) const {
        return body < leaders_.size() ? leaders_[body] : nullptr;
    }
    /// The same as `move_to` and `lead` with the rotation unchanged, but it seldom needs the
    /// record. Does nothing and returns false unless the body has this leader and was moving.
    bool lead_on(BodyIndex body, const FrameListener* leader, Vec2 position) {
        Drive* drive = drives_.find(body);
        if (drive == nullptr || leader_of(body) != leader) return false;
        prefetch(drives_.ahead_of(*drive));
        const Pose& pose = drive->mode == Mode::arrived ? drive->target : bodies_[body].pose;
        note_stride(position - pose.position);
        drive->mode = Mode::sent;
        drive->lasting = Lasting::one_call;
        drive->path = Path::unknown;
        drive->target.position = position;
        return true;
    }

    /// Call after `move_to`.
    void note_slide(BodyIndex body) { drives_[body].path = Path::sliding; }
    /// Has the body go on at the velocity in its record, in place of any target.
    void coast(BodyIndex body);
    /// Drops a target that the body has not reached, and the velocity that was taking it there.
    void cancel_target(BodyIndex body);
    void forget(BodyIndex body) {
        drives_.remove(body);
        stop_leading(body);
    }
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
    ///
    /// A slow body that the simulator does not hold, and that reaches its target without turning,
    /// *glides* there at once: it is left out, and `glided(body, previous)` is called.
    template <class Glided>
    std::span<const MovedBody> plan_step(int steps_left, float overrun, Glided&& glided) {
        moves_.clear();
        shown_moves_.clear();
        longest_stride_ = longest_glide_ = 0;
        drives_.keep_if([&](Drive& drive) {
            if (const Drive* coming = drives_.ahead_of(drive)) bodies_.prefetch(coming->body);
            const Pose previous = bodies_[drive.body].pose;
            if (steps_left > 1 || !can_glide(drive)) return plan(drive, steps_left, overrun);
            const bool still_moves = glide(drive, overrun);
            glided(drive.body, previous);
            return still_moves;
        });
        return moves_;
    }
    /// In the last `plan_step`, in x or in y.
    [[nodiscard]] float longest_glide() const { return longest_glide_; }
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
    [[nodiscard]] bool can_glide(const Drive& drive) const;
    /// What `plan` and the move that it gives would do.
    bool glide(Drive& drive, float overrun);
    /// Returns the record's next pose.
    Pose seek(Drive& drive, int steps_left);
    void note_stride(Vec2 stride) { lengthen(longest_stride_, stride); }
    /// It seldom has to write, so one body's move need not wait for the last one's.
    static void lengthen(float& longest, Vec2 stride) {
        if (!within(stride, longest)) longest = max_norm(stride);
    }

    BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Drive> drives_;
    /// By body.
    std::vector<const FrameListener*> leaders_;
    std::vector<MovedBody> moves_;
    std::vector<ShownMove> shown_moves_;
    float longest_stride_ = 0;
    float longest_glide_ = 0;
};

inline Vec2 velocity_of(Vec2 stride, float seconds) {
    constexpr Vec2 fastest{limits::speed, limits::speed};
    const Vec2 velocity = stride / seconds;
    if (within(velocity, limits::speed)) [[likely]] {
        return velocity;
    }
    return max_each(-fastest, min_each(velocity, fastest));
}

inline bool Kinematics::can_glide(const Drive& drive) const {
    const BodyRecord& record = bodies_[drive.body];
    const Vec2 stride = drive.target.position - record.pose.position;
    const auto turns_to = [&](const Pose& pose) {
        return std::bit_cast<std::uint64_t>(pose.rotation) !=
               std::bit_cast<std::uint64_t>(record.pose.rotation);
    };
    if (!drive.has_target() || !record.enabled || turns_to(drive.target)) return false;
    if (simulation_.started() && simulation_.holds(drive.body)) return false;
    if (drive.trailing && turns_to(drive.timed)) return false;
    return std::abs(stride.x) + std::abs(stride.y) > 0 && !record.outruns_itself(stride);
}

inline bool Kinematics::glide(Drive& drive, float overrun) {
    BodyRecord& record = bodies_[drive.body];
    const Vec2 target = drive.target.position;
    const Vec2 stride = target - record.pose.position;
    Vec2 timed_stride = stride;
    if (drive.trailing || overrun > 0) {
        const Vec2 start = drive.trailing ? drive.timed.position : record.pose.position;
        const bool trails = drive.lasting == Lasting::one_call && 1 + overrun > 1;
        const Vec2 timed = trails ? lerp(start, target, 1 / (1 + overrun)) : target;
        drive.timed = {timed, drive.target.rotation};
        drive.trailing = timed != target;
        timed_stride = timed - start;
    }
    drive.mode = Mode::arrived;
    drive.stride = stride;
    lengthen(longest_glide_, stride);
    const Vec2 velocity = velocity_of(timed_stride, simulation_.settings().step_seconds);
    record.velocity = {velocity, 0};
    record.pose = drive.target;
    return std::abs(velocity.x) + std::abs(velocity.y) > 0 || drive.trailing;
}

}  // namespace thud::detail
