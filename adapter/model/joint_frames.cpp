#include "model/joint_frames.hpp"

#include <thud/error.hpp>

#include "model/joint_kinds.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

Pose pose_or_origin(const BodyTable& bodies, BodyIndex body) {
    return body == ground_body ? Pose{} : bodies[body].pose;
}

Vec2 base_anchor_of(const JointDef& def, Vec2 anchor, Vec2 base_position) {
    if (def.base_anchor) return *def.base_anchor;
    if (def.kind == JointKind::gear && def.base) return base_position;
    if (!has_length(def.kind)) return anchor;
    if (!def.base)
        throw Error("a rod, rope or spring with no base needs a base_anchor to hang from");
    return base_position;
}

float length_between(const JointDef& def, Vec2 anchor, Vec2 base_anchor) {
    if (def.kind != JointKind::pulley) return length(anchor - base_anchor);
    return length(base_anchor - def.base_over) + def.ratio * length(anchor - def.over);
}

float length_of(const JointDef& def, float span) {
    if (def.length) return *def.length;
    if (span < min_length(def.kind)) {
        throw Error(
            "a rod or rope needs a length, or anchors that lie apart; to pin two bodies "
            "together, use a hinge");
    }
    return span;
}

void take_limits(JointRecord& record) {
    JointSpec& spec = record.spec;
    if (const auto& angles = record.def.angle_limits) {
        record.middle = (angles->min + angles->max) * 0.5;
        spec.max = std::max((angles->max - record.middle).radians(), 0.0F);
        spec.min = -spec.max;
    } else if (const auto& travel = record.def.travel_limits) {
        spec.min = travel->min;
        spec.max = travel->max;
    }
    spec.limited = record.def.angle_limits || record.def.travel_limits;
}

}  // namespace

JointRecord make_joint_record(const JointDef& def, const BodyTable& bodies) {
    JointRecord record{.spec = {.kind = def.kind,
                                .a = def.base ? bodies.index_of(def.base) : ground_body,
                                .b = bodies.index_of(def.body)},
                       .def = def};
    JointSpec& spec = record.spec;
    if (spec.a == spec.b) throw Error("a joint cannot tie a body to itself");
    validate(def);
    take_limits(record);

    const Pose base = pose_or_origin(bodies, spec.a);
    const Pose& body = bodies[spec.b].pose;
    const Vec2 anchor = def.anchor.value_or(body.position);
    const Vec2 base_anchor = base_anchor_of(def, anchor, base.position);
    const Vec2 axis = normalized(def.axis);
    const Rotation heading{axis.x, axis.y};
    spec.frame_a = to_local(base, Pose{base_anchor, heading});
    spec.frame_b = to_local(body, Pose{anchor, heading * (def.angle - record.middle).rotation()});
    if (has_length(def.kind)) {
        spec.length = length_of(def, length_between(def, anchor, base_anchor));
        record.def.length = spec.length;
        validate(record.def);  // The distance between the anchors may be beyond the limit.
    }
    return record;
}

JointRecord joint_record_in_frames(const JointDef& def, Pose frame_a, Pose frame_b) {
    JointRecord record{.spec = {.kind = def.kind,
                                .a = def.base ? def.base.index : ground_body,
                                .b = def.body.index,
                                .frame_a = frame_a,
                                .frame_b = frame_b,
                                .length = def.length.value_or(0)},
                       .def = def};
    take_limits(record);
    return record;
}

JointRecord redefined(const JointRecord& record, const JointDef& def) {
    JointRecord next = joint_record_in_frames(def, record.spec.frame_a, record.spec.frame_b);
    if (next.middle != record.middle) {
        // Through an angle, so that rounding does not add up over many edits.
        const Angle heading = angle_of(record.spec.frame_b.rotation) + record.middle - next.middle;
        next.spec.frame_b.rotation = heading.rotation();
    }
    next.generation = record.generation;
    next.simulated = record.simulated;
    return next;
}

Pose target_frame(const JointRecord& record, const BodyTable& bodies, const Pose& target) {
    const Pose goal{target.position, target.rotation * record.spec.frame_b.rotation};
    return to_local(pose_or_origin(bodies, record.spec.a), goal);
}

JointState measure_joint(const JointRecord& record, const BodyTable& bodies) {
    const JointSpec& spec = record.spec;
    const Pose base = to_world(pose_or_origin(bodies, spec.a), spec.frame_a);
    const Pose body = to_world(bodies[spec.b].pose, spec.frame_b);
    const Vec2 span = body.position - base.position;
    const Vec2 axis = has_axis(spec.kind) ? Vec2{base.rotation.cos, base.rotation.sin} : Vec2{};
    return {.kind = spec.kind,
            .body = record.def.body,
            .base = record.def.base,
            .anchor = body.position,
            .base_anchor = base.position,
            .axis = axis,
            .length = length_between(record.def, body.position, base.position),
            .travel = dot(span, axis),
            .angle = angle_of(inverse(base.rotation) * body.rotation) + record.middle};
}

}  // namespace thud::detail
