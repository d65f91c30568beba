#pragma once

#include <thud/geometry/joint_spec.hpp>

#include "backends/box2d3/body.hpp"
#include "backends/common/mean_load.hpp"

namespace thud::box2d3 {

/// A joint in a Box2D world, which owns the memory. It takes and gives pixels.
class Joint {
public:
    Joint(b2WorldId world, const JointSpec& spec, const Body& a, const Body& b, Units units,
          float substep_seconds);
    /// Takes it out of the world, after which it must not be used.
    void destroy() const { b2DestroyJoint(id_); }

    void set_drive(const JointDrive& drive);
    void set_length(float length);
    /// The engine tells only of its last substep. A breakable joint is asked after every pass.
    [[nodiscard]] JointLoad load() const { return watched() ? mean_.value() : last_load(); }

    /// Returns whether the joint is watched and awake, and so wants a pass for each substep.
    [[nodiscard]] bool begin_step(const Body& a, const Body& b, float step_seconds);
    /// Makes it again, with no impulses.
    void renew();
    void begin_pass(const Body& a, const Body& b, float seconds);
    void end_pass(const Body& a, const Body& b);
    void end_step(const Body& a, const Body& b, float step_seconds);

    [[nodiscard]] const JointSpec& spec() const { return spec_; }

private:
    struct DistanceParts {
        bool spring = false;
        bool limit = false;
    };

    void start();
    template <class Def>
    [[nodiscard]] Def common_def(Def def) const;
    [[nodiscard]] b2JointId create() const;
    [[nodiscard]] b2JointId create_distance(DistanceParts parts) const;
    [[nodiscard]] b2JointId create_hinge() const;
    [[nodiscard]] b2JointId create_slider() const;
    [[nodiscard]] b2JointId create_weld() const;
    [[nodiscard]] b2JointId create_wheel() const;
    [[nodiscard]] b2JointId create_target() const;
    /// Whether something is to be done for it after every substep.
    [[nodiscard]] bool watched() const {
        return spec_.breakable || detail::is_coupling(spec_.kind);
    }
    void couple(const Body& a, const Body& b, float impulse) const;
    [[nodiscard]] JointLoad last_load() const;
    [[nodiscard]] bool awake() const { return b2Body_IsAwake(a_) || b2Body_IsAwake(b_); }
    void tune_spring(const Body& a, const Body& b) const;
    void tend_rope(const Body& a, const Body& b, float step_seconds) const;

    JointSpec spec_;
    Units units_;
    b2WorldId world_;
    b2BodyId a_;
    b2BodyId b_;
    /// From the true anchors to the engine's, in the joint's frame.
    Vec2 shift_;
    /// From each centre of mass, in that body's frame.
    Vec2 anchor_a_;
    Vec2 anchor_b_;
    float substep_seconds_;
    b2JointId id_{};
    /// Box2D has no gear and no pulley.
    detail::CouplingSolver coupling_;
    detail::MeanLoad mean_;
};

}  // namespace thud::box2d3
