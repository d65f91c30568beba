#include "world/kinematics.hpp"

namespace thud::detail {
namespace {

Velocity velocity_between(const Pose& from, const Pose& to, float seconds) {
    Velocity velocity{velocity_of(to.position - from.position, seconds)};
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

// Uneven frames change the length of a stride by a few times; a jump is far longer, or turns back.
bool carries_on(Vec2 before, Vec2 stride) {
    constexpr float most_growth = 4;
    return dot(before, stride) > 0 && max_norm(stride) <= most_growth * max_norm(before);
}

}  // namespace

void Kinematics::coast(BodyIndex body) {
    stop_leading(body);
    drives_[body] = {.body = body, .path = Path::straight};
    note_stride(bodies_[body].velocity.linear * simulation_.settings().step_seconds);
}

void Kinematics::cancel_target(BodyIndex body) {
    stop_leading(body);
    if (!drives_.contains(body) || drives_[body].mode == Mode::coasting) return;
    simulation_.set_velocity(body, {});
    forget(body);
}

Pose Kinematics::target_of(BodyIndex body) {
    const bool seeking = drives_.contains(body) && drives_[body].has_target();
    return seeking ? drives_[body].target : bodies_[body].pose;
}

Pose Kinematics::next_pose(BodyIndex body) {
    if (!drives_.contains(body) || drives_[body].mode != Mode::coasting) return target_of(body);
    return coasted(bodies_[body].pose, bodies_[body].velocity, simulation_.settings().step_seconds);
}

Pose Kinematics::seek(Drive& drive, int steps_left) {
    const Pose& pose = bodies_[drive.body].pose;
    const Pose next = steps_left == 1
                          ? drive.target
                          : interpolate(pose, drive.target, 1 / static_cast<float>(steps_left));
    if (drive.mode == Mode::sent && drive.path == Path::unknown &&
        carries_on(drive.stride, next.position - pose.position)) {
        drive.path = Path::straight;
    }
    drive.mode = steps_left == 1 ? Mode::arrived : Mode::seeking;
    return next;
}

bool Kinematics::plan(Drive& drive, int steps_left, float overrun) {
    BodyRecord& record = bodies_[drive.body];
    const float seconds = simulation_.settings().step_seconds;
    const Pose pose = record.pose;
    const Pose timed = drive.trailing ? drive.timed : pose;
    Pose next = pose;
    if (drive.mode == Mode::coasting) {
        if (record.enabled) next = coasted(pose, record.velocity, seconds);
        drive.timed = next;
        note_stride(record.velocity.linear * seconds);
    } else {
        float steps_to_target = 1;
        if (drive.has_target()) {
            const bool for_frame = drive.lasting == Lasting::one_call;
            if (for_frame) steps_to_target = static_cast<float>(steps_left) + overrun;
            next = seek(drive, for_frame ? steps_left : 1);
        }
        drive.timed =
            steps_to_target == 1 ? next : interpolate(timed, drive.target, 1 / steps_to_target);
        record.velocity = velocity_between(timed, drive.timed, seconds);
        note_stride(drive.target.position - next.position);
    }
    drive.trailing = drive.timed != next;
    drive.stride = next.position - pose.position;

    if (simulation_.started() && !record.sensor && (drive.trailing || timed != pose)) {
        record.pose = timed;
        moves_.push_back({drive.body, drive.timed});
        shown_moves_.push_back({drive.body, pose, next});
    } else if (next != pose) {
        moves_.push_back({drive.body, next});
    }
    if (simulation_.started()) {
        simulation_.update_pose(drive.body);
        simulation_.set_velocity(drive.body, record.velocity);
    }
    return drive.has_target() || drive.trailing || record.velocity != Velocity{};
}

}  // namespace thud::detail
