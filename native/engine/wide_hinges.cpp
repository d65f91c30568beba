#include "engine/wide_hinges.hpp"

#include <numbers>

#include "engine/geometric_stiffness.hpp"
#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/wide_hinges.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "engine/wide_geometry-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {
namespace {

using F = HingeField;

// The rational map of `turned`.
HWY_INLINE WideVec2 turned_by(const WideVec2& arm, Wide radians) {
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    const Wide turns = hn::Round(radians * splat(1 / full_turn));
    const Wide half = (radians - turns * splat(full_turn)) * splat(0.5F);
    const Wide squared = half * half;
    const Wide x = splat(1) + squared * (squared * splat(1.0F / 63) - splat(4.0F / 9));
    const Wide y = half * (splat(1) + squared * (squared * splat(1.0F / 945) - splat(1.0F / 9)));
    const Wide scale = splat(1) / (x * x + y * y);
    const Wide cos = (x * x - y * y) * scale;
    const Wide sin = (x + x) * y * scale;
    return {cos * arm.x - sin * arm.y, sin * arm.x + cos * arm.y};
}

class WideHinges {
public:
    HWY_INLINE WideHinges(HingeBlock& block, std::size_t first_lane,
                          const SolverConstants& constants, float max_closing_speed)
        : block_(block),
          first_lane_(first_lane),
          constants_(constants),
          max_closing_speed_(max_closing_speed) {}

    [[nodiscard]] HWY_INLINE WidePair load(const Spatial* column) const {
        return {load_bodies_at(column, &block_.slot_a[first_lane_]),
                load_bodies_at(column, &block_.slot_b[first_lane_])};
    }
    HWY_INLINE void warm_start(Spatial* velocities) const {
        WidePair velocity = load(velocities);
        apply(applied(), velocity);
        store(velocity, velocities);
    }

    /// This and the next work out what holds for a whole substep.
    HWY_INLINE void measure_pose(const WidePair& moves) const {
        const WideVec2 start_a{get(F::start_arm_a_x), get(F::start_arm_a_y)};
        const WideVec2 start_b{get(F::start_arm_b_x), get(F::start_arm_b_y)};
        const WideVec2 a = turned_by(start_a, moves.a.angular);
        const WideVec2 b = turned_by(start_b, moves.b.angular);
        set(F::arm_a_x, a.x);
        set(F::arm_a_y, a.y);
        set(F::arm_b_x, b.x);
        set(F::arm_b_y, b.y);

        const Wide rate =
            get(F::stiffness_share) * splat(constants_.bias_rate / constants_.substep_seconds);
        const Wide wanted_x = (get(F::start_span_x) + (moves.b.x - moves.a.x) + (b.x - start_b.x) -
                               (a.x - start_a.x)) *
                              rate;
        const Wide wanted_y = (get(F::start_span_y) + (moves.b.y - moves.a.y) + (b.y - start_b.y) -
                               (a.y - start_a.y)) *
                              rate;
        const Wide share = allowed_share(hn::Max(hn::Abs(wanted_x), hn::Abs(wanted_y)));
        set(F::goal_x, hn::Neg(wanted_x * share));
        set(F::goal_y, hn::Neg(wanted_y * share));
        set(F::firmness, splat(1) - splat(constants_.softness) * share);

        if (block_.driven) set(F::angle, get(F::start_angle) + (moves.b.angular - moves.a.angular));
    }

    // In units of the inverse masses' sum, whose square may not fit a float. The determinant is a
    // sum of positive terms, so nothing cancels in it.
    HWY_INLINE void measure_masses() const {
        const WideVec2 a{get(F::arm_a_x), get(F::arm_a_y)};
        const WideVec2 b{get(F::arm_b_x), get(F::arm_b_y)};
        const Wide sum = get(F::inverse_mass_a) + get(F::inverse_mass_b);
        const Wide unit = hn::IfThenElseZero(sum > splat(0), splat(1) / sum);
        const Wide turn_a = get(F::inverse_inertia_a) * unit;
        const Wide turn_b = get(F::inverse_inertia_b) * unit;
        const Wide xx = turn_a * a.y * a.y + turn_b * b.y * b.y;
        const Wide yy = turn_a * a.x * a.x + turn_b * b.x * b.x;
        const Wide crossed = a.x * b.y - a.y * b.x;
        const Wide determinant = splat(1) + xx + yy + (turn_a * crossed) * (turn_b * crossed);
        const Wide scale = unit / determinant;
        set(F::mass_xx, (splat(1) + yy) * scale);
        set(F::mass_xy, (turn_a * a.x * a.y + turn_b * b.x * b.y) * scale);
        set(F::mass_yy, (splat(1) + xx) * scale);
        if (!block_.driven) return;

        const WideVec2 coupling = mass_times(
            {hn::Neg(turn_a * a.y + turn_b * b.y) * sum, (turn_a * a.x + turn_b * b.x) * sum});
        set(F::coupling_x, coupling.x);
        set(F::coupling_y, coupling.y);
        const WideVec2 between{a.x - b.x, a.y - b.y};
        const Wide response =
            turn_a + turn_b + turn_a * turn_b * (between.x * between.x + between.y * between.y);
        set(F::turning_mass,
            hn::IfThenElseZero(response > splat(0), unit * determinant / response));
    }

    /// Takes the last impulse back, and finds a new one. Returns how fast that swings a body.
    HWY_INLINE Wide solve(Spatial* velocities, bool last_of_substep) const {
        WidePair velocity = load(velocities);
        const Impulse before = applied();
        WidePair free = velocity;
        apply({hn::Neg(before.x), hn::Neg(before.y), hn::Neg(before.on_a), hn::Neg(before.on_b)},
              free);

        const WideVec2 slip = slip_of(free);
        const WideVec2 pull = mass_times({(get(F::goal_x) - slip.x) * get(F::firmness),
                                          (get(F::goal_y) - slip.y) * get(F::firmness)});
        const Wide torque =
            block_.driven ? drive_and_limit(turning_speed(free, slip), last_of_substep) : splat(0);
        const Impulse after = impulse_of(pull, torque);
        apply({after.x - before.x, after.y - before.y, after.on_a - before.on_a,
               after.on_b - before.on_b},
              velocity);
        store(velocity, velocities);

        set(F::impulse_x, after.x);
        set(F::impulse_y, after.y);
        set(F::impulse_on_a, after.on_a);
        set(F::impulse_on_b, after.on_b);
        if (!last_of_substep) return splat(0);
        add_to_totals(after, torque);
        return hn::Max(hn::Abs(after.x), hn::Abs(after.y)) * get(F::swing_factor);
    }

    HWY_INLINE void relax(Spatial* velocities) const {
        WidePair velocity = load(velocities);
        const WideVec2 slip = slip_of(velocity);
        Wide torque = splat(0);
        if (block_.driven) {
            const Wide given = hn::Neg(get(F::limit_total));
            torque = clamped(hn::Neg(turning_speed(velocity, slip)) * get(F::turning_mass),
                             hn::Min(given, splat(0)), hn::Max(given, splat(0)));
        }
        const Impulse impulse = impulse_of(mass_times({hn::Neg(slip.x), hn::Neg(slip.y)}), torque);
        apply(impulse, velocity);
        store(velocity, velocities);
        add_to_totals(impulse, torque);
    }

    /// Works on moves as on the velocities of a substep that lasts a second.
    HWY_INLINE void hold_together(Spatial* travel) const {
        WidePair moves = load(travel);
        const auto size_of = [](const WideSpatial& move) HWY_ATTR {
            return hn::Abs(move.x) + hn::Abs(move.y) + hn::Abs(move.angular);
        };
        if (!any_of(size_of(moves.a) + size_of(moves.b) > splat(0))) return;
        const WideSpatial none{splat(0), splat(0), splat(0)};
        measure_pose({none, none});
        measure_masses();
        const WideVec2 slip = slip_of(moves);
        Wide torque = splat(0);
        if (block_.driven) {
            const Wide turn = turning_speed(moves, slip);
            const Wide allowed = clamped(turn, hn::Min(get(F::min_angle) - get(F::angle), splat(0)),
                                         hn::Max(get(F::max_angle) - get(F::angle), splat(0)));
            torque = (allowed - turn) * get(F::turning_mass);
        }
        apply(impulse_of(mass_times({hn::Neg(slip.x), hn::Neg(slip.y)}), torque), moves);
        store(moves, travel);
    }

private:
    struct Impulse {
        Wide x;
        Wide y;
        Wide on_a;
        Wide on_b;
    };

    [[nodiscard]] HWY_INLINE Wide get(HingeField which) const {
        return hn::Load(Floats{}, block_[which] + first_lane_);
    }
    HWY_INLINE void set(HingeField which, Wide value) const {
        hn::Store(value, Floats{}, block_[which] + first_lane_);
    }
    HWY_INLINE void store(const WidePair& pair, Spatial* column) const {
        store_dynamic(pair.a, get(F::inverse_mass_a), column, &block_.slot_a[first_lane_]);
        store_dynamic(pair.b, get(F::inverse_mass_b), column, &block_.slot_b[first_lane_]);
    }

    [[nodiscard]] HWY_INLINE Impulse applied() const {
        return {get(F::impulse_x), get(F::impulse_y), get(F::impulse_on_a), get(F::impulse_on_b)};
    }

    HWY_INLINE void apply(const Impulse& impulse, WidePair& velocity) const {
        velocity.a.x -= impulse.x * get(F::inverse_mass_a);
        velocity.a.y -= impulse.y * get(F::inverse_mass_a);
        velocity.a.angular -= impulse.on_a * get(F::inverse_inertia_a);
        velocity.b.x += impulse.x * get(F::inverse_mass_b);
        velocity.b.y += impulse.y * get(F::inverse_mass_b);
        velocity.b.angular += impulse.on_b * get(F::inverse_inertia_b);
    }

    HWY_INLINE void add_to_totals(const Impulse& impulse, Wide torque) const {
        set(F::total_x, get(F::total_x) + impulse.x);
        set(F::total_y, get(F::total_y) + impulse.y);
        if (block_.driven) set(F::total_torque, get(F::total_torque) + torque);
    }

    /// How much of a speed at which to close an error is allowed.
    [[nodiscard]] HWY_INLINE Wide allowed_share(Wide speed) const {
        return splat(max_closing_speed_) / hn::Max(speed, splat(max_closing_speed_));
    }

    [[nodiscard]] HWY_INLINE WideVec2 mass_times(const WideVec2& v) const {
        return {get(F::mass_xx) * v.x + get(F::mass_xy) * v.y,
                get(F::mass_xy) * v.x + get(F::mass_yy) * v.y};
    }

    /// The velocity of the second anchor relative to the first.
    [[nodiscard]] HWY_INLINE WideVec2 slip_of(const WidePair& v) const {
        return {(v.b.x - v.a.x) - v.b.angular * get(F::arm_b_y) + v.a.angular * get(F::arm_a_y),
                (v.b.y - v.a.y) + v.b.angular * get(F::arm_b_x) - v.a.angular * get(F::arm_a_x)};
    }

    [[nodiscard]] HWY_INLINE Wide coupled(const WideVec2& v) const {
        return get(F::coupling_x) * v.x + get(F::coupling_y) * v.y;
    }

    /// How fast the hinge would open once its anchors were held together.
    [[nodiscard]] HWY_INLINE Wide turning_speed(const WidePair& v, const WideVec2& slip) const {
        return (v.b.angular - v.a.angular) - coupled(slip);
    }

    [[nodiscard]] HWY_INLINE Impulse impulse_of(WideVec2 pull, Wide torque) const {
        if (block_.driven) {
            pull = {pull.x - get(F::coupling_x) * torque, pull.y - get(F::coupling_y) * torque};
        }
        return {pull.x, pull.y, get(F::arm_a_x) * pull.y - get(F::arm_a_y) * pull.x + torque,
                get(F::arm_b_x) * pull.y - get(F::arm_b_y) * pull.x + torque};
    }

    // The motor stops at a limit by itself. A gap may close within the substep, and an overlap is
    // eased out.
    [[nodiscard]] HWY_INLINE Wide drive_and_limit(Wide speed, bool last_of_substep) const {
        const Wide per_substep = splat(1 / constants_.substep_seconds);
        const Wide below = (get(F::angle) - get(F::min_angle)) * per_substep;
        const Wide above = (get(F::max_angle) - get(F::angle)) * per_substep;
        const Wide mass = get(F::turning_mass);
        const Wide strongest = get(F::motor_strength) * splat(constants_.substep_seconds);
        const Wide wanted = clamped(get(F::motor_speed), hn::Min(hn::Neg(below), splat(0)),
                                    hn::Max(above, splat(0)));
        const Wide drive = clamped((wanted - speed) * mass, hn::Neg(strongest), strongest);

        const Wide bias = get(F::stiffness_share) * splat(constants_.bias_rate);
        const Wide excess = speed + coupled({get(F::goal_x), get(F::goal_y)});
        const Wide raise = hn::Neg(hn::Max(below, below * bias) + excess) * mass - drive;
        const Wide lower = (hn::Max(above, above * bias) - excess) * mass - drive;
        const Wide limit =
            (hn::Max(raise, splat(0)) + hn::Min(lower, splat(0))) * splat(1 - constants_.softness);
        if (last_of_substep) set(F::limit_total, get(F::limit_total) + limit);
        return drive + limit;
    }

    HingeBlock& block_;
    std::size_t first_lane_;
    SolverConstants constants_;
    float max_closing_speed_;
};

// A large world's hinges outgrow the cache.
HWY_INLINE void prefetch(HingeBlock& block, bool measures) {
    hwy::Prefetch(block.slot_a.data());
    hwy::Prefetch(block.slot_b.data());
    const auto prefetch_fields = [&](HingeField first, HingeField end) HWY_ATTR {
        for (auto which = static_cast<std::size_t>(first); which < static_cast<std::size_t>(end);
             ++which)
            hwy::Prefetch(block.fields[which].data());
    };
    prefetch_fields(F::inverse_mass_a, measures ? F::arm_a_x : F::start_arm_a_x);
    prefetch_fields(F::arm_a_x, F::total_torque);
}

}  // namespace

void run_hinges_on_target(HingePass pass, std::span<HingeBlock> blocks, SolverBodies& bodies,
                          const SolverConstants& constants, float max_closing_speed,
                          SolverEvents& events) {
    Wide swing = splat(0);
    // Measuring a few blocks before they are solved lets the CPU overlap their long calculations.
    constexpr std::size_t group = 2;
    for (std::size_t first = 0; first < blocks.size(); first += group) {
        const auto for_each_vector = [&](auto visit) HWY_ATTR {
            for (HingeBlock& block :
                 blocks.subspan(first, std::min(group, blocks.size() - first))) {
                for (std::size_t lane = 0; lane < block.size; lane += hn::Lanes(Floats{})) {
                    visit(WideHinges{block, lane, constants, max_closing_speed});
                }
            }
        };
        const bool measures = pass == HingePass::first || pass == HingePass::relax;
        for (std::size_t i = first + group; i < std::min(first + 2 * group, blocks.size()); ++i)
            prefetch(blocks[i], measures);
        if (measures) {
            for_each_vector([&](const WideHinges& hinges) HWY_ATTR {
                hinges.measure_pose(hinges.load(bodies.travel.data()));
            });
            for_each_vector([&](const WideHinges& hinges) HWY_ATTR { hinges.measure_masses(); });
        }
        for_each_vector([&](const WideHinges& hinges) HWY_ATTR {
            if (pass == HingePass::warm_start) {
                hinges.warm_start(bodies.predicted.data());
            } else if (pass == HingePass::hold_together) {
                hinges.hold_together(bodies.travel.data());
            } else if (pass == HingePass::relax) {
                hinges.relax(bodies.velocity.data());
            } else {
                swing =
                    hn::Max(swing, hinges.solve(bodies.predicted.data(), pass == HingePass::last));
            }
        });
    }
    events.overloaded |= any_of(swing * splat(constants.substep_seconds) > splat(max_swing));
}

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::native {

HWY_EXPORT(run_hinges_on_target);

void run_hinges(HingePass pass, std::span<HingeBlock> blocks, SolverBodies& bodies,
                const SolverConstants& constants, float max_closing_speed, SolverEvents& events) {
    HWY_DYNAMIC_DISPATCH(run_hinges_on_target)
    (pass, blocks, bodies, constants, max_closing_speed, events);
}

}  // namespace thud::native
#endif
