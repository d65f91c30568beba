#pragma once

#include <thud/geometry/joint_spec.hpp>

#include "backends/chipmunk/engine.hpp"
#include "backends/common/coupling.hpp"
#include "backends/common/mean_load.hpp"

namespace thud::chipmunk {

/// A joint, composed of up to four of Chipmunk's constraints. It must outlive the space, unless it
/// is taken out first.
class Joint {
public:
    Joint(cpSpace* space, const JointSpec& spec, cpBody* a, cpBody* b, cpFloat substep_seconds,
          float pixels_per_meter);
    /// Takes it out of the space, after which it must not be used.
    void destroy();

    void set_drive(const JointDrive& drive);
    void set_length(float length);
    [[nodiscard]] JointLoad load() const { return load_.value(); }

    void begin_step();
    void begin_substep();
    void end_substep();

private:
    [[nodiscard]] Owned<cpConstraint> add(cpConstraint* constraint) const;
    [[nodiscard]] Owned<cpConstraint> add_pin(cpVect anchor_a, cpFloat length) const;
    [[nodiscard]] Owned<cpConstraint> add_spring(cpVect anchor_a, cpFloat length) const;
    void add_travel_limits();
    void add_angle_constraint();
    void add_rotary_spring();
    void add_target();
    void end_pulley_substep();
    void stop_motor_at_limits();
    void stop_reeling();
    [[nodiscard]] JointLoad target_load() const;
    [[nodiscard]] bool can_turn() const { return a_->i_inv + b_->i_inv > 0; }
    /// The point of `a` that lies far behind its anchor, as seen along `direction`.
    [[nodiscard]] cpVect far_behind(cpVect direction) const;

    cpSpace* space_;
    JointSpec spec_;
    cpBody* a_;
    cpBody* b_;
    cpFloat substep_seconds_;
    cpFloat max_bias_;
    cpVect axis_;
    /// The difference of the bodies' angles at which the joint's angle is zero.
    cpFloat reference_angle_;

    /// Any may be null. `position_` is a pivot, or else a pin.
    Owned<cpConstraint> position_;
    /// A hinge's is a rotary one.
    Owned<cpConstraint> spring_;
    Owned<cpConstraint> reach_;
    /// A gear, or a hinge's rotary limit.
    Owned<cpConstraint> angle_;
    /// A simple motor, or a slider's pin.
    Owned<cpConstraint> motor_;

    /// Chipmunk has no pulley.
    detail::CouplingSolver coupling_;
    /// How far a gear was out when the last substep ended.
    cpFloat slip_ = 0;
    /// Whether the bodies have yet to catch up with a new length.
    bool reeling_ = false;
    detail::MeanLoad load_;
};

}  // namespace thud::chipmunk
