#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <limits>

#include "engine/geometric_stiffness.hpp"
#include "engine/joint_motion.hpp"
#include "engine/joint_solver.hpp"

// A joint holds up to three directions. Each is made independent of those before it (Gram-Schmidt,
// weighted by inverse mass), so solving them in turn solves them together and exactly, and a motor
// or a limit feels the inertia of the whole swing. A joint's last impulse therefore matters only to
// its neighbours: its own pass takes that impulse back and starts afresh.
namespace thud::native {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();
inline constexpr Wrench turning{0, 0, 1, 1};

struct JointDirection {
    Wrench wrench{};
    /// The change of speed that a unit impulse makes. Zero if nothing can move this way.
    double inverse_mass = 0;
    /// The speed that it should have.
    double goal = 0;
};

/// A length, as a direction and a distance along it.
struct Stretch {
    Vec2 axis{};
    float excess = 0;
};

// The axis need not have unit length, since the effective mass takes its length up. Dividing by any
// cheap norm of the span keeps it well scaled far from `length` too.
inline Stretch stretch_beyond(Vec2 span, float length) {
    if (max_norm(span) < 1e-6F) return {{0, 1}, -length};
    const float scale = std::clamp(length, max_norm(span), sum_norm(span));
    return {span / scale, (length_squared(span) - length * length) / (2 * scale)};
}

// How far `v` reaches beyond the sides of a regular 16-gon. It is within 2% of the length.
inline float polygon_norm(Vec2 v) {
    constexpr Vec2 sixteenth{0.92387953F, 0.38268343F};
    constexpr float eighth = 0.70710678F;
    const Vec2 size = abs_each(v);
    return std::max({max_norm(v), dot(size, sixteenth), dot({size.y, size.x}, sixteenth),
                     sum_norm(v) * eighth});
}

inline Wrench with_torques_times(const Wrench& wrench, double factor_a, double factor_b) {
    return {wrench.x, wrench.y, wrench.on_a * factor_a, wrench.on_b * factor_b};
}

/// One visit to one joint.
class JointPass {
public:
    JointPass(State& state, Joint& joint, std::vector<Spatial>& velocities)
        : state_(state),
          velocities_(velocities),
          joint_(joint),
          spec_(joint.spec),
          a_(state.body_or_ground(spec_.a)),
          b_(state.bodies[spec_.b]) {}

    void solve(const SolverConstants& constants, bool last_of_substep) {
        const double limit_total = joint_.limit_total;
        begin(constants);
        const Wrench before = with_torques_times(joint_.applied, 1 / share_a_, 1 / share_b_);
        change_ = before * -1;
        hold_rigid_directions();
        solve_free_directions();
        joint_.applied = with_torques_times(before + change_, share_a_, share_b_);
        // The next pass replaces this one's impulse, so only the last counts toward the step's.
        if (!last_of_substep) joint_.limit_total = limit_total;
        finish(last_of_substep ? before + change_ : Wrench{});
    }

    void relax(SolverConstants constants) {
        constants.bias_rate = 0;
        constants.softness = 0;
        begin(constants);
        hold_rigid_directions();
        if (const double given = joint_.limit_total; given != 0) {
            const JointDirection direction = freedom().direction;
            apply(direction, std::clamp(impulse_for(direction, 0), std::min(-given, 0.0),
                                        std::max(-given, 0.0)));
        }
        finish(change_);
        if (locks_of(spec_.kind).geared) joint_.coupling.error = gear_slip();
    }

    /// Works on moves as on the velocities of a substep that lasts a second.
    void hold_together() {
        hold_moves();
        change_velocities(state_, velocities_, joint_, change_);
    }

    /// How far `hold_together` would move the bodies.
    float strain() {
        hold_moves();
        const double push = std::max(std::abs(change_.x), std::abs(change_.y));
        const auto move_of = [&](const Body& body, double torque) {
            return push * body.inverse_mass +
                   std::abs(torque) * body.inverse_inertia * body.turn_reach;
        };
        return static_cast<float>(move_of(a_, change_.on_a) + move_of(b_, change_.on_b));
    }

    HeldDirections held_directions() {
        hold_without_bias(present_pose(state_, joint_));
        HeldDirections held;
        const auto add = [&](const BoundedWrench& each) {
            held.directions.at(held.count++) = each;
        };
        for (std::size_t i = 0; i < held_count_; ++i) add({held_[i].wrench});
        const Freedom free = freedom();
        if (std::min(free.room_below, free.room_above) <= 0) {
            add({free.direction.wrench, free.room_above <= 0 ? -unbounded : 0,
                 free.room_below <= 0 ? unbounded : 0});
        } else if (spec_.drive.strength > 0) {
            const double max_impulse = double{spec_.drive.strength} * state_.substep_seconds();
            add({driven().wrench, -max_impulse, max_impulse, true});
        }
        return held;
    }

private:
    /// The direction that limits act in, and how far it is to each.
    struct Freedom {
        JointDirection direction{};
        double room_below = unbounded;
        double room_above = unbounded;
    };

    void begin(const SolverConstants& constants) {
        constants_ = constants;
        pose_ = present_pose(state_, joint_);
        share_a_ = torque_share(state_, a_);
        share_b_ = torque_share(state_, b_);
    }

    void hold_without_bias(const JointPose& pose) {
        constants_ = {.substep_seconds = 1, .bias_rate = 0, .softness = 0};
        pose_ = pose;
        hold_rigid_directions();
    }

    void hold_moves() {
        hold_without_bias(joint_.start);
        const double limit_total = joint_.limit_total;
        limit(freedom());
        joint_.limit_total = limit_total;
    }

    void finish(const Wrench& impulse) {
        change_velocities(state_, velocities_, joint_,
                          with_torques_times(change_, share_a_, share_b_));
        add_to_load(state_, joint_, pose_.arm_b, impulse);
    }

    /// The speed along `p` that the impulse `q` makes.
    [[nodiscard]] double response(const Wrench& p, const Wrench& q) const {
        return (p.x * q.x + p.y * q.y) * (double{a_.inverse_mass} + b_.inverse_mass) +
               p.on_a * q.on_a * a_.inverse_inertia * share_a_ +
               p.on_b * q.on_b * b_.inverse_inertia * share_b_;
    }

    [[nodiscard]] double speed(const JointDirection& direction) const {
        const Wrench& along = direction.wrench;
        const Spatial& a = velocities_[a_.slot];
        const Spatial& b = velocities_[b_.slot];
        return along.x * (b.linear.x - a.linear.x) + along.y * (b.linear.y - a.linear.y) +
               along.on_b * b.angular - along.on_a * a.angular + response(along, change_);
    }

    [[nodiscard]] double impulse_for(const JointDirection& direction, double wanted) const {
        return direction.inverse_mass > 0 ? (wanted - speed(direction)) / direction.inverse_mass
                                          : 0;
    }

    void apply(const JointDirection& direction, double impulse) {
        change_ = change_ + direction.wrench * impulse;
    }

    /// A line on `a` is pushed on where the other anchor is.
    [[nodiscard]] Wrench along(Vec2 axis) const {
        const Vec2 arm_a = has_axis(spec_.kind) ? pose_.arm_a + pose_.span : pose_.arm_a;
        return {axis.x, axis.y, cross(arm_a, axis), cross(pose_.arm_b, axis)};
    }

    /// What is left of `wrench` that disturbs no direction held so far.
    [[nodiscard]] JointDirection independent(Wrench wrench) const {
        double goal = 0;
        for (std::size_t i = 0; i < held_count_; ++i) {
            const double share = response(wrench, held_[i].wrench) / held_[i].inverse_mass;
            wrench = wrench + held_[i].wrench * -share;
            goal -= share * held_[i].goal;
        }
        return {wrench, response(wrench, wrench), goal};
    }

    // The share of its impulse that a direction is given. Where the closing speed is capped the
    // softness shrinks with it, so that the pull still grows with the error and no weight can outdo
    // it.
    [[nodiscard]] double firmness(double error) const {
        const double wanted = error * (constants_.bias_rate / constants_.substep_seconds);
        if (wanted == 0) return 1 - constants_.softness;
        return 1 - constants_.softness * (closing_speed(state_, constants_, error) / wanted);
    }

    void hold(const Wrench& wrench, float error) {
        JointDirection direction = independent(wrench);
        if (direction.inverse_mass <= 0) return;
        direction.goal -= closing_speed(state_, constants_, error);
        apply(direction, impulse_for(direction, direction.goal) * firmness(error));
        assert(held_count_ < held_.size());
        held_[held_count_++] = direction;
    }

    [[nodiscard]] float gear_slip() const {
        const std::vector<Spatial>& travel = state_.solver_bodies.travel;
        return joint_.coupling.error + travel[b_.slot].angular -
               spec_.ratio * travel[a_.slot].angular;
    }

    void hold_rigid_directions() {
        const JointLocks locks = locks_of(spec_.kind);
        if (locks.angle) hold(turning, pose_.angle);
        if (locks.geared) hold({0, 0, spec_.ratio, 1}, gear_slip());
        switch (locks.anchors) {
            case JointLocks::Anchors::free:
                break;
            case JointLocks::Anchors::together:
                hold(along({1, 0}), pose_.span.x);
                hold(along({0, 1}), pose_.span.y);
                break;
            case JointLocks::Anchors::on_axis:
                hold(along(perpendicular(pose_.axis)), cross(pose_.axis, pose_.span));
                break;
            case JointLocks::Anchors::at_length: {
                const Stretch stretch = stretch_beyond(pose_.span, spec_.length);
                hold(along(stretch.axis), stretch.excess);
                break;
            }
        }
    }

    void solve_free_directions() {
        switch (spec_.kind) {
            case JointKind::rod:
            case JointKind::weld:
            case JointKind::gear:
            case JointKind::pulley:
                break;
            case JointKind::target:
                pull_to_target();
                break;
            case JointKind::rope:
                drive_and_limit();
                break;
            case JointKind::spring:
                pull_spring();
                break;
            case JointKind::hinge:
            case JointKind::slider:
            case JointKind::rail:
                if (spec_.stiffness > 0)
                    spring(freedom().direction, has_axis(spec_.kind)
                                                    ? dot(pose_.axis, pose_.span)
                                                    : pose_.angle - spec_.rest_angle);
                if (spec_.limited || spec_.drive.strength > 0) drive_and_limit();
                break;
            case JointKind::wheel:
                suspend_wheel();
                break;
        }
    }

    // The motor stops at a limit by itself. A limit is soft, and a strong motor would press into
    // it.
    void drive_and_limit() {
        const Freedom free = freedom();
        const double seconds = constants_.substep_seconds;
        drive(free.direction, 0,
              std::clamp(double{spec_.drive.speed}, -std::max(free.room_below, 0.0) / seconds,
                         std::max(free.room_above, 0.0) / seconds));
        limit(free);
    }

    /// The direction that a motor acts in.
    [[nodiscard]] JointDirection driven() const {
        return independent(locks_of(spec_.kind).angle ? along(pose_.axis) : turning);
    }

    [[nodiscard]] Freedom freedom() const {
        switch (spec_.kind) {
            case JointKind::rope: {
                const Stretch stretch = stretch_beyond(pose_.span, spec_.length);
                return {independent(along(stretch.axis)), unbounded, -stretch.excess};
            }
            case JointKind::hinge:
                return within_limits(turning, pose_.angle);
            case JointKind::slider:
            case JointKind::wheel:
            case JointKind::rail:
                return within_limits(along(pose_.axis), dot(pose_.axis, pose_.span));
            case JointKind::rod:
            case JointKind::spring:
            case JointKind::weld:
            case JointKind::gear:
            case JointKind::pulley:
            case JointKind::target:
                break;
        }
        return {};
    }

    [[nodiscard]] Freedom within_limits(const Wrench& wrench, float position) const {
        if (!spec_.limited) return {independent(wrench)};
        return {independent(wrench), position - spec_.min, spec_.max - position};
    }

    // As for a contact, a gap may close within the substep and an overlap is eased out.
    void limit(const Freedom& free) {
        const auto allowed = [&](double room) {
            return room > 0 ? room / constants_.substep_seconds
                            : closing_speed(state_, constants_, room);
        };
        const JointDirection& direction = free.direction;
        const double raise = impulse_for(direction, direction.goal - allowed(free.room_below));
        const double lower = impulse_for(direction, direction.goal + allowed(free.room_above));
        const double impulse = (std::max(raise, 0.0) + std::min(lower, 0.0)) *
                               firmness(std::min({free.room_below, free.room_above, 0.0}));
        apply(direction, impulse);
        joint_.limit_total += impulse;
    }

    /// Returns the motor's impulse, of which `so_far` has been applied. Softness would let it
    /// creep.
    double drive(const JointDirection& direction, double so_far, double wanted) {
        const double max_impulse = double{spec_.drive.strength} * constants_.substep_seconds;
        const double impulse =
            std::clamp(so_far + impulse_for(direction, wanted), -max_impulse, max_impulse);
        apply(direction, impulse - so_far);
        return impulse;
    }

    // Explicit in position, which keeps its energy, and implicit in speed. It is no stiffer than a
    // contact, which is as much as the substep can follow.
    void spring(const JointDirection& direction, float stretch) {
        const double seconds = constants_.substep_seconds;
        const double severity = spec_.stiffness * seconds * seconds * direction.inverse_mass *
                                contact_softness / contact_bias_rate;
        const double force =
            spec_.stiffness / std::max(severity, 1.0) * stretch + spec_.damping * speed(direction);
        apply(direction, -force * seconds / (1 + spec_.damping * seconds * direction.inverse_mass));
    }

    void pull_spring() {
        const float measured = joint_.measured_length;
        const float length =
            std::min(measured + stretch_beyond(pose_.span, measured).excess, sum_norm(pose_.span));
        const float scale = std::max(length, max_norm(pose_.span));
        if (scale > 0) spring(independent(along(pose_.span / scale)), scale - spec_.length);
    }

    void pull_to_target() {
        const double seconds = constants_.substep_seconds;
        const double rate = std::min(double{spec_.pull.rate}, 1 / seconds);
        const JointDirection turn = independent(turning);
        const double max_turning = spec_.pull.max_torque * seconds;
        apply(turn, std::clamp(impulse_for(turn, -rate * pose_.angle), -max_turning, max_turning));

        const JointDirection x = independent(along({1, 0}));
        const JointDirection y = independent(along({0, 1}));
        const Vec2 push{static_cast<float>(impulse_for(x, -rate * pose_.span.x)),
                        static_cast<float>(impulse_for(y, -rate * pose_.span.y))};
        const double max_push = spec_.pull.max_force * seconds;
        const double share = polygon_norm(push) > max_push ? max_push / polygon_norm(push) : 1;
        apply(x, push.x * share);
        apply(y, push.y * share);
    }

    // The motor and the suspension both turn the chassis, so each must see the other's push.
    void suspend_wheel() {
        const JointDirection spin = driven();
        apply(spin, joint_.wheel_drive);
        const Freedom free = freedom();
        spring(free.direction, dot(pose_.axis, pose_.span));
        limit(free);
        joint_.wheel_drive = drive(spin, joint_.wheel_drive, spec_.drive.speed);
    }

    State& state_;
    /// The column that it works on.
    std::vector<Spatial>& velocities_;
    Joint& joint_;
    const JointSpec& spec_;
    const Body& a_;
    const Body& b_;
    SolverConstants constants_{};
    JointPose pose_{};
    /// How much of the torque on each body reaches it.
    double share_a_ = 1;
    double share_b_ = 1;
    /// The impulse that the slots' velocities have yet to be given.
    Wrench change_{};
    std::array<JointDirection, 3> held_{};
    std::size_t held_count_ = 0;
};

}  // namespace thud::native
