#pragma once

#include "model/body_table.hpp"
#include "model/joint_table.hpp"

// Between the world's terms, in which users speak of a joint, and its bodies' own frames.
namespace thud::detail {

/// Throws `Error` unless `def` makes a joint between the bodies as they stand.
[[nodiscard]] JointRecord make_joint_record(const JointDef& def, const BodyTable& bodies);

/// The record that `def`, which is valid, once gave with these frames.
[[nodiscard]] JointRecord joint_record_in_frames(const JointDef& def, Pose frame_a, Pose frame_b);

/// The joint with `def`, which is valid, in place of its own. Its angle reads as before.
[[nodiscard]] JointRecord redefined(const JointRecord& record, const JointDef& def);
/// The base's frame with which a target joint's anchor rests at the position of `target`, and its
/// body at the rotation.
[[nodiscard]] Pose target_frame(const JointRecord& record, const BodyTable& bodies,
                                const Pose& target);
/// All but the load.
[[nodiscard]] JointState measure_joint(const JointRecord& record, const BodyTable& bodies);

}  // namespace thud::detail
