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
    void set_length(float length);
    [[nodiscard]] JointLoad load() const { return load_.value(); }

    [[nodiscard]] bool diverged(float seconds) const {
        return owner_a_->diverged(seconds) || owner_b_->diverged(seconds);
    }
    /// Makes it again, with no impulses.
    void renew();

    void begin_step();
    void begin_substep();
    void end_substep(float seconds);

private:
    [[nodiscard]] b2Joint* create() const;
    /// In meters.
    [[nodiscard]] b2Joint* create_distance(float min_length, float max_length) const;
    [[nodiscard]] b2Joint* create_hinge() const;
    [[nodiscard]] b2Joint* create_slider() const;
    [[nodiscard]] b2Joint* create_weld() const;
    [[nodiscard]] b2Joint* create_wheel(bool limited) const;
    [[nodiscard]] b2Joint* create_target() const;
    /// Null unless the joint is a hinge or a slider with a spring.
    [[nodiscard]] b2Joint* create_spring() const;
    void start();
    void stop();
    void couple(float impulse);
    /// From the first anchor to the second, in meters.
    [[nodiscard]] b2Vec2 span() const {
        return b_->GetWorldPoint(anchor_b_) - a_->GetWorldPoint(anchor_a_);
    }
    /// How much too long a rod or rope is, in meters.
    [[nodiscard]] float excess() const;
    void keep_swing();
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
    float substep_seconds_;
    b2Joint* joint_ = nullptr;
    /// Box2D's hinges and sliders have no spring, so a soft weld or a wheel lies beside them.
    b2Joint* spring_ = nullptr;
    /// Box2D's gear needs to know both hinges, and its pulley cannot go slack.
    detail::CouplingSolver coupling_;
    /// Whether the bodies have yet to catch up with a new length, and by how much they had to.
    bool reeling_ = false;
    float excess_before_ = 0;
    detail::MeanLoad load_;
};

}  // namespace thud::box2d2
