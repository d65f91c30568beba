#include "dynamics/kinematics.hpp"

#include <cassert>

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
bool continues_stride(Vec2 before, Vec2 stride) {
    constexpr float max_growth = 4;
    return dot(before, stride) > 0 && max_norm(stride) <= max_growth * max_norm(before);
}

}  // namespace

void Kinematics::coast(BodyIndex body) {
    assert(bodies_[body].motion == Motion::kinematic);
    release_from_sprite(body);
    goals_[body] = {.body = body, .path = Path::straight};
    note_stride(bodies_[body].velocity.linear * simulation_.settings().step_seconds);
}

void Kinematics::cancel_target(BodyIndex body) {
    release_from_sprite(body);
    if (!goals_.contains(body) || goals_[body].mode == Mode::coasting) return;
    simulation_.set_velocity(body, {});
    forget(body);
}

Pose Kinematics::target_of(BodyIndex body) {
    const bool seeking = goals_.contains(body) && goals_[body].has_target();
    return seeking ? goals_[body].target : bodies_[body].pose;
}

Pose Kinematics::next_pose(BodyIndex body) {
    if (!goals_.contains(body) || goals_[body].mode != Mode::coasting) return target_of(body);
    return coasted(bodies_[body].pose, bodies_[body].velocity, simulation_.settings().step_seconds);
}

void Kinematics::load(const std::vector<Goal>& goals, std::optional<float> longest_stride) {
    goals_.assign(goals);
    longest_stride_ = longest_stride.value_or(0);
    if (longest_stride) return;
    for (const Goal& goal : goals) {
        note_stride(next_pose(goal.body).position - bodies_[goal.body].pose.position);
    }
}

Pose Kinematics::seek(Goal& goal, int steps_left) {
    const Pose& pose = bodies_[goal.body].pose;
    const Pose next = steps_left == 1
                          ? goal.target
                          : interpolate(pose, goal.target, 1 / static_cast<float>(steps_left));
    if (goal.mode == Mode::sent && goal.path == Path::unknown &&
        continues_stride(goal.stride, next.position - pose.position)) {
        goal.path = Path::straight;
    }
    goal.mode = steps_left == 1 ? Mode::arrived : Mode::seeking;
    return next;
}

bool Kinematics::plan(Goal& goal, int steps_left, float overrun) {
    BodyRecord& record = bodies_[goal.body];
    const float seconds = simulation_.settings().step_seconds;
    const Pose pose = record.pose;
    const Pose timed = goal.trailing ? goal.timed : pose;
    Pose next = pose;
    if (goal.mode == Mode::coasting) {
        if (record.enabled) next = coasted(pose, record.velocity, seconds);
        goal.timed = next;
        note_stride(record.velocity.linear * seconds);
    } else {
        float steps_to_target = 1;
        if (goal.has_target()) {
            const bool for_frame = goal.lasting == Lasting::one_call;
            if (for_frame) steps_to_target = static_cast<float>(steps_left) + overrun;
            next = seek(goal, for_frame ? steps_left : 1);
        }
        goal.timed =
            steps_to_target == 1 ? next : interpolate(timed, goal.target, 1 / steps_to_target);
        record.velocity = velocity_between(timed, goal.timed, seconds);
        note_stride(goal.target.position - next.position);
    }
    goal.trailing = goal.timed != next;
    goal.stride = next.position - pose.position;

    if (simulation_.started() && !record.sensor && (goal.trailing || timed != pose)) {
        record.pose = timed;
        moves_.push_back({goal.body, goal.timed});
        shown_moves_.push_back({goal.body, pose, next});
    } else if (next != pose) {
        moves_.push_back({goal.body, next});
    }
    if (simulation_.started()) {
        simulation_.update_pose(goal.body);
        simulation_.set_velocity(goal.body, record.velocity);
    }
    return goal.has_target() || goal.trailing || record.velocity != Velocity{};
}

}  // namespace thud::detail
