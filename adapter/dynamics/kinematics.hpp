#pragma once

#include <bit>
#include <cassert>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <thud/frame_listener.hpp>
#include <thud/limits.hpp>

#include "dynamics/simulation.hpp"
#include "model/body_list.hpp"
#include "model/step_clock.hpp"
#include "support/checks.hpp"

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
        assert(bodies_[body].motion == Motion::kinematic);
        Goal& goal = goals_[body];
        goal.mode = Mode::sent;
        goal.lasting = lasting;
        goal.path = Path::unknown;
        release_from_sprite(body);
        goal.target = target;
        note_stride(target.position - bodies_[body].pose.position);
    }
    /// The body is sprite-driven until any other order. Call after the sync's `move_to`.
    void drive_by_sprite(BodyIndex body, const FrameListener* sync) {
        if (body >= driving_syncs_.size()) driving_syncs_.resize(std::size_t{body} + 1);
        driving_syncs_[body] = sync;
    }
    void release_from_sprite(BodyIndex body) {
        if (body < driving_syncs_.size()) driving_syncs_[body] = nullptr;
    }
    [[nodiscard]] const FrameListener* driving_sync(BodyIndex body) const {
        return body < driving_syncs_.size() ? driving_syncs_[body] : nullptr;
    }
    /// `move_to` with the rotation unchanged, which seldom needs the record. Does nothing and
    /// returns false unless this sync drives the body, and it was moving.
    bool follow_sprite(BodyIndex body, const FrameListener* sync, Vec2 position) {
        Goal* goal = goals_.find(body);
        if (goal == nullptr || driving_sync(body) != sync) return false;
        prefetch(goals_.ahead_of(*goal));
        const Pose& pose = goal->mode == Mode::arrived ? goal->target : bodies_[body].pose;
        note_stride(position - pose.position);
        goal->mode = Mode::sent;
        goal->lasting = Lasting::one_call;
        goal->path = Path::unknown;
        goal->target.position = position;
        return true;
    }

    /// Call after `move_to`.
    void note_slide(BodyIndex body) {
        assert(bodies_[body].motion == Motion::kinematic);
        goals_[body].path = Path::sliding;
    }
    /// Has the body go on at the velocity in its record, in place of any target.
    void coast(BodyIndex body);
    /// Drops a target that the body has not reached, and the velocity that was taking it there.
    void cancel_target(BodyIndex body);
    void forget(BodyIndex body) {
        goals_.remove(body);
        release_from_sprite(body);
    }
    [[nodiscard]] Path path_of(BodyIndex body) {
        return goals_.contains(body) ? goals_[body].path : Path::unknown;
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
    /// takes the fast path: it is moved at once and left out, and `moved_fast(body, previous)` is
    /// called.
    template <class Glided>
    std::span<const MovedBody> plan_step(int steps_left, float overrun, Glided&& moved_fast) {
        assert(steps_left >= 1 && overrun >= 0);
        moves_.clear();
        shown_moves_.clear();
        longest_stride_ = longest_fast_path_move_ = 0;
        goals_.keep_if([&](Goal& goal) {
            if (const Goal* coming = goals_.ahead_of(goal)) bodies_.prefetch(coming->body);
            const Pose previous = bodies_[goal.body].pose;
            if (steps_left > 1 || !fits_fast_path(goal)) return plan(goal, steps_left, overrun);
            const bool still_moves = move_on_fast_path(goal, overrun);
            moved_fast(goal.body, previous);
            return still_moves;
        });
        return moves_;
    }
    /// In the last `plan_step`, in x or in y.
    [[nodiscard]] float longest_fast_path_move() const { return longest_fast_path_move_; }
    /// The bodies whose records `plan_step` has put at their timed poses. Once the step has been
    /// simulated, the records are to be given these moves.
    [[nodiscard]] std::span<const ShownMove> shown_moves() const { return shown_moves_; }

    enum class Mode : std::uint8_t { coasting, sent, seeking, arrived };

    struct Goal {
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

    [[nodiscard]] const std::vector<Goal>& goals() const { return goals_.items(); }
    /// Works out the longest stride if it is not given.
    void load(const std::vector<Goal>& goals, std::optional<float> longest_stride);

private:
    /// Returns whether the body still moves.
    bool plan(Goal& goal, int steps_left, float overrun);
    [[nodiscard]] bool fits_fast_path(const Goal& goal) const;
    /// What `plan` and the move that it gives would do.
    bool move_on_fast_path(Goal& goal, float overrun);
    /// Returns the record's next pose.
    Pose seek(Goal& goal, int steps_left);
    void note_stride(Vec2 stride) { lengthen(longest_stride_, stride); }
    /// It seldom has to write, so one body's move need not wait for the last one's.
    static void lengthen(float& longest, Vec2 stride) {
        if (!within(stride, longest)) longest = max_norm(stride);
    }

    BodyTable& bodies_;
    Simulation& simulation_;
    BodyList<Goal> goals_;
    /// By body.
    std::vector<const FrameListener*> driving_syncs_;
    std::vector<MovedBody> moves_;
    std::vector<ShownMove> shown_moves_;
    float longest_stride_ = 0;
    float longest_fast_path_move_ = 0;
};

inline Vec2 velocity_of(Vec2 stride, float seconds) {
    constexpr Vec2 fastest{limits::speed, limits::speed};
    const Vec2 velocity = stride / seconds;
    if (within(velocity, limits::speed)) [[likely]] {
        return velocity;
    }
    return max_each(-fastest, min_each(velocity, fastest));
}

inline bool Kinematics::fits_fast_path(const Goal& goal) const {
    const BodyRecord& record = bodies_[goal.body];
    const Vec2 stride = goal.target.position - record.pose.position;
    const auto turns_to = [&](const Pose& pose) {
        return std::bit_cast<std::uint64_t>(pose.rotation) !=
               std::bit_cast<std::uint64_t>(record.pose.rotation);
    };
    if (!goal.has_target() || !record.enabled || turns_to(goal.target)) return false;
    if (simulation_.started() && simulation_.holds(goal.body)) return false;
    if (goal.trailing && turns_to(goal.timed)) return false;
    return std::abs(stride.x) + std::abs(stride.y) > 0 && !record.outruns_itself(stride);
}

inline bool Kinematics::move_on_fast_path(Goal& goal, float overrun) {
    BodyRecord& record = bodies_[goal.body];
    const Vec2 target = goal.target.position;
    const Vec2 stride = target - record.pose.position;
    Vec2 timed_stride = stride;
    if (goal.trailing || overrun > 0) {
        const Vec2 start = goal.trailing ? goal.timed.position : record.pose.position;
        const bool trails = goal.lasting == Lasting::one_call && 1 + overrun > 1;
        const Vec2 timed = trails ? lerp(start, target, 1 / (1 + overrun)) : target;
        goal.timed = {timed, goal.target.rotation};
        goal.trailing = timed != target;
        timed_stride = timed - start;
    }
    goal.mode = Mode::arrived;
    goal.stride = stride;
    lengthen(longest_fast_path_move_, stride);
    const Vec2 velocity = velocity_of(timed_stride, simulation_.settings().step_seconds);
    record.velocity = {velocity, 0};
    record.pose = goal.target;
    return std::abs(velocity.x) + std::abs(velocity.y) > 0 || goal.trailing;
}

}  // namespace thud::detail
