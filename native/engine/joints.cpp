#include "engine/joints.hpp"

#include <cassert>
#include <utility>

#include "engine/islands.hpp"
#include "engine/turn.hpp"

namespace thud::native {

namespace {

// A second. It takes a quarter of a second to double, which is longer than a jolt lasts.
constexpr float stiffening_rate = 3;

}  // namespace

void add_joint(State& state, JointIndex index, const JointSpec& spec) {
    assert(spec.a != spec.b && spec.b != ground_body);
    assert(state.body_or_ground(spec.a).dynamic() || state.bodies[spec.b].dynamic());
    assert(index >= state.joints.size() || !state.joints[index].in_use);
    if (index >= state.joints.size()) {
        state.joints.resize(std::size_t{index} + 1);
        state.active_joints.reserve(state.joints.capacity());
    }
    state.joints[index] = {.spec = spec, .in_use = true};
    state.has_woken = true;
    for (const BodyIndex body : {spec.a, spec.b}) {
        if (body == ground_body) continue;
        ++state.bodies[body].joint_count;
        wake_island(state, body);
    }
}

void remove_joint(State& state, JointIndex index) {
    assert(state.joints[index].in_use);
    Joint& joint = state.joints[index];
    joint.in_use = false;
    for (const BodyIndex body : {joint.spec.a, joint.spec.b}) {
        if (body != ground_body) --state.bodies[body].joint_count;
    }
}

JointPose pose_of(const State& state, const JointSpec& spec) {
    const Body& a = state.body_or_ground(spec.a);
    const Body& b = state.bodies[spec.b];
    const Vec2 arm_a = rotate(a.rotation, spec.frame_a.position - a.local_center);
    const Vec2 arm_b = rotate(b.rotation, spec.frame_b.position - b.local_center);
    const Rotation frame_a = a.rotation * spec.frame_a.rotation;
    // Chains and nets are made of these, and nothing reads their angle.
    const bool turns_freely = spec.kind == JointKind::hinge && !spec.limited && spec.stiffness == 0;
    return {.arm_a = arm_a,
            .arm_b = arm_b,
            .span = (b.center + arm_b) - (a.center + arm_a),
            .axis = {frame_a.cos, frame_a.sin},
            .angle = turns_freely
                         ? 0
                         : radians_of(inverse(frame_a) * b.rotation * spec.frame_b.rotation)};
}

void wake_joined_bodies(State& state) {
    if (!std::exchange(state.has_woken, false)) return;
    for (const Joint& joint : state.joints) {
        if (!joint.in_use || joint.spec.a == ground_body) continue;
        if (state.bodies[joint.spec.a].moving()) wake_island(state, joint.spec.b);
        if (state.bodies[joint.spec.b].moving()) wake_island(state, joint.spec.a);
    }
}

namespace {

void begin_if_awake(State& state, JointIndex index) {
    Joint& joint = state.joints[index];
    if (!joint.in_use || joint.active) return;
    const JointSpec& spec = joint.spec;
    const Body& a = state.body_or_ground(spec.a);
    const Body& b = state.bodies[spec.b];
    if (!a.moving() && !b.moving()) return;
    state.active_joints.push_back(index);
    if (locks_of(spec.kind).angle) state.angle_locks.push_back(index);
    if (a.dynamic() && b.dynamic() && a.level != b.level) state.levels.request();
    joint.active = true;
    joint.stiffness *= 1 + stiffening_rate * state.settings.step_seconds;
    joint.start = pose_of(state, spec);
    joint.limit_total = 0;
    joint.load = {};
}

}  // namespace

void begin_joints(State& state) {
    state.active_joints.clear();
    state.angle_locks.clear();
    for (JointIndex index = 0; index < state.joints.size(); ++index) {
        state.joints[index].active = false;
        begin_if_awake(state, index);
    }
    state.weld_trees.find(state);
}

std::span<const JointIndex> begin_woken_joints(State& state) {
    const std::size_t first = state.active_joints.size();
    for (JointIndex index = 0; index < state.joints.size(); ++index) begin_if_awake(state, index);
    state.weld_trees.find(state);
    return std::span{state.active_joints}.subspan(first);
}

}  // namespace thud::native
