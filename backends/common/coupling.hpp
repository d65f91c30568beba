#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include <thud/geometry/joint_spec.hpp>
#include <thud/math.hpp>

namespace thud::detail {

/// One of a joint's bodies, in pixels.
struct CoupledBody {
    Pose pose{};
    Velocity velocity{};
    /// All zero unless it is dynamic.
    MassProperties mass{};
};

/// A pulley as it stands. Only the bodies' poses and centres of mass are read.
[[nodiscard]] inline JointCoupling pulley_coupling(const JointSpec& spec, const CoupledBody& a,
                                                   const CoupledBody& b) {
    float rope = 0;
    const auto side = [&](const CoupledBody& body, Vec2 anchor, Vec2 pulley, float share) {
        const Vec2 span = to_world(body.pose, anchor) - pulley;
        rope += length(span) * share;
        const Vec2 along = normalized(span, {}) * share;
        return JointCoupling::Side{
            along, cross(rotate(body.pose.rotation, anchor - body.mass.center), along)};
    };
    const JointCoupling::Side of_a = side(a, spec.frame_a.position, spec.pulleys[0], 1);
    const JointCoupling::Side of_b = side(b, spec.frame_b.position, spec.pulleys[1], spec.ratio);
    return {of_a, of_b, rope - spec.length};
}

/// Solves a gear or a pulley for an engine that has none, by impulses between its substeps. Each
/// substep starts with the last one's impulse, so under a steady load the engine sees all of it.
class CouplingSolver {
public:
    /// Both return the impulse to give, as a multiple of each side of `coupling`.
    [[nodiscard]] float begin_substep(const JointSpec& spec, const CoupledBody& a,
                                      const CoupledBody& b) {
        turn_a_ = a.pose.rotation;
        turn_b_ = b.pose.rotation;
        measure(spec, a, b);
        // An impulse that was given on one side of a wheel cannot be taken back on the other.
        if (spec.kind == JointKind::pulley &&
            (may_pass(a, spec.frame_a.position, spec.pulleys[0], 1) ||
             may_pass(b, spec.frame_b.position, spec.pulleys[1], spec.ratio))) {
            impulse_ = 0;
        }
        return impulse_;
    }

    [[nodiscard]] float end_substep(const JointSpec& spec, const CoupledBody& a,
                                    const CoupledBody& b, float seconds) {
        // The share of the error that a substep sets out to remove, and of the impulse that it
        // gives up. The second must be the larger, or a body that other constraints hold would
        // shake.
        constexpr float bias_rate = 0.04F;
        constexpr float softness = 0.06F;
        seconds_ = seconds;

        slip_ += angle_of(inverse(turn_b_) * b.pose.rotation).radians() -
                 spec.ratio * angle_of(inverse(turn_a_) * a.pose.rotation).radians();
        if (!std::isfinite(slip_)) slip_ = 0;
        measure(spec, a, b);
        const float inverse_mass = response(coupling_.a, a.mass) + response(coupling_.b, b.mass);
        const bool slack = spec.kind == JointKind::pulley && coupling_.error < 0;
        float wanted = -coupling_.error * (slack ? 1 : bias_rate) / seconds;
        // Bodies keep the speed at which rope was taken in, so that is a quarter of its length a
        // second at most.
        if (spec.kind == JointKind::pulley) wanted = std::max(wanted, -spec.length / 4);
        const float lack = wanted - speed(coupling_.a, a.velocity) - speed(coupling_.b, b.velocity);
        float total = inverse_mass > 0 ? (impulse_ + lack / inverse_mass) * (1 - softness) : 0;
        if (spec.kind == JointKind::pulley) total = std::min(total, 0.0F);
        if (!std::isfinite(total)) total = 0;
        return total - std::exchange(impulse_, total);
    }

    [[nodiscard]] const JointCoupling& coupling() const { return coupling_; }

    /// In the substep that has just ended.
    [[nodiscard]] JointLoad load(const JointSpec& spec, float seconds) const {
        return {coupling_.b.along * (impulse_ / seconds),
                spec.kind == JointKind::gear ? impulse_ / seconds : 0};
    }

private:
    void measure(const JointSpec& spec, const CoupledBody& a, const CoupledBody& b) {
        coupling_ = spec.kind == JointKind::pulley
                        ? pulley_coupling(spec, a, b)
                        : JointCoupling{{{}, -spec.ratio}, {{}, 1}, slip_};
    }

    /// Whether the anchor could get to the wheel within a substep.
    [[nodiscard]] bool may_pass(const CoupledBody& body, Vec2 anchor, Vec2 wheel,
                                float share) const {
        if (body.mass.mass == 0) return false;
        const float fastest =
            length(body.velocity.linear) + magnitude(impulse_) * share / body.mass.mass;
        return length(to_world(body.pose, anchor) - wheel) < 2 * fastest * seconds_;
    }

    [[nodiscard]] static float speed(const JointCoupling::Side& side, const Velocity& velocity) {
        return dot(side.along, velocity.linear) + side.lever * velocity.angular;
    }

    [[nodiscard]] static float response(const JointCoupling::Side& side,
                                        const MassProperties& mass) {
        return (mass.mass > 0 ? length_squared(side.along) / mass.mass : 0) +
               (mass.inertia > 0 ? side.lever * side.lever / mass.inertia : 0);
    }

    JointCoupling coupling_{};
    float impulse_ = 0;
    /// Of the last substep.
    float seconds_ = 0;
    /// How far a gear's body has turned beyond its share, in radians.
    float slip_ = 0;
    Rotation turn_a_{};
    Rotation turn_b_{};
};

}  // namespace thud::detail
