#include "world/kinematics.hpp"

#include <thud/limits.hpp>

namespace thud::detail {
namespace {

Velocity velocity_between(const Pose& from, const Pose& to, float seconds) {
    constexpr Vec2 fastest{limits::speed, limits::speed};
    const Vec2 linear = (to.position - from.position) / seconds;
    Velocity velocity{max_each(-fastest, min_each(linear, fastest))};
    if (from.rotation != to.rotation) {
        const float turn = angle_of(inverse(from.rotation) * to.rotation).radians();
        velocity.angular = std::clamp(turn / seconds, -limits::spin, limits::spin);
    }
    return velocity;
}

Pose coasted(const Pose& pose, const Velocity& velocity, float seconds) {
    Pose next{pose.position + velocity.linear * seconds, pose.rotation};
    if (velocity.angular != 0) {
        const Rotation turn = radians(velocity.angular * seconds).rotation();
        const Vec2 direction = normalized(rotate(turn, {pose.rotation.cos, pose.rotation.sin}));
        next.rotation = {direction.x, direction.y};
    }
    return next;
}

}  // namespace

void Kinematics::coast(BodyIndex body) {
    drives_[body].mode = Mode::coasting;
    note_stride(bodies_[body].velocity.linear * simulation_.settings().step_seconds);
}

void Kinematics::cancel_target(BodyIndex body) {
    if (!drives_.contains(body) || drives_[body].mode == Mode::coasting) return;
    simulation_.set_velocity(body, {});
    forget(body);
}

Pose Kinematics::target_of(BodyIndex body) {
    const bool seeking = drives_.contains(body) && drives_[body].mode == Mode::seeking;
    return seeking ? drives_[body].target : bodies_[body].pose;
}

Pose Kinematics::next_pose(BodyIndex body) {
    if (!drives_.contains(body) || drives_[body].mode != Mode::coasting) return target_of(body);
    return coasted(bodies_[body].pose, bodies_[body].velocity, simulation_.settings().step_seconds);
}

bool Kinematics::plan(Drive& drive, int steps_left) {
    BodyRecord& record = bodies_[drive.body];
    const float seconds = simulation_.settings().step_seconds;
    Pose next = record.pose;
    if (drive.mode == Mode::seeking) {
        if (drive.lasting == Lasting::one_step) steps_left = 1;
        next = steps_left == 1
                   ? drive.target
                   : interpolate(record.pose, drive.target, 1 / static_cast<float>(steps_left));
        record.velocity = velocity_between(record.pose, next, seconds);
        if (steps_left == 1) drive.mode = Mode::arrived;
    } else if (drive.mode == Mode::arrived) {
        record.velocity = {};
    } else if (record.enabled) {
        next = coasted(record.pose, record.velocity, seconds);
    }
    if (simulation_.started()) {
        simulation_.update_pose(drive.body);
        simulation_.set_velocity(drive.body, record.velocity);
    }
    note_stride(drive.mode == Mode::coasting ? record.velocity.linear * seconds
                                             : drive.target.position - next.position);
    if (next != record.pose) moves_.push_back({drive.body, next});
    return drive.mode == Mode::seeking || record.velocity != Velocity{};
}

std::span<const MovedBody> Kinematics::plan_step(int steps_left) {
    moves_.clear();
    longest_stride_ = 0;
    drives_.keep_if([&](Drive& drive) { return plan(drive, steps_left); });
    return moves_;
}

}  // namespace thud::detail
