#pragma once

#include <box2d/b2_joint.h>

#include <thud/geometry/joint_spec.hpp>

#include "backends/box2d2/body.hpp"
#include "backends/common/mean_load.hpp"

namespace thud::box2d2 {

/// A joint in a `b2World`, which owns the memory. It takes and gives pixels.
class Joint {
public:
    /// Box2D's substep lasts at most `substep_seconds`.
    Joint(const JointSpec& spec, Body& a, Body& b, Units units, float substep_seconds);
    /// Takes it out of the world, after which it must not be used.
    void destroy();

    void set_drive(const JointDrive& drive);
    [[nodiscard]] JointLoad load() const { return load_.value(); }

    [[nodiscard]] bool diverged(float seconds) const {
        return owner_a_->diverged(seconds) || owner_b_->diverged(seconds);
    }
    /// Makes it again, with no impulses.
    void renew();

    void begin_step();
    void end_substep(float seconds);

private:
    [[nodiscard]] b2Joint* create() const;
    /// In meters.
    [[nodiscard]] b2Joint* create_distance(float min_length, float max_length) const;
    [[nodiscard]] b2Joint* create_hinge() const;
    [[nodiscard]] b2Joint* create_slider() const;
    [[nodiscard]] b2Joint* create_weld() const;
    [[nodiscard]] b2Joint* create_wheel() const;
    template <class Def>
    [[nodiscard]] Def common_def() const;
    [[nodiscard]] float whole_turns_off() const;

    JointSpec spec_;
    Units units_;
    Body* owner_a_;
    Body* owner_b_;
    b2Body* a_;
    b2Body* b_;
    b2Vec2 anchor_a_;
    b2Vec2 anchor_b_;
    /// The difference of the bodies' angles at which the joint's angle is zero.
    float reference_angle_ = 0;
    b2Joint* joint_ = nullptr;
    detail::MeanLoad load_;
};

}  // namespace thud::box2d2
