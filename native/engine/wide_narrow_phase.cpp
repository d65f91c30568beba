#include "engine/wide_narrow_phase.hpp"

#include "engine/lane_setup.hpp"
#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/wide_narrow_phase.cpp"
#include <hwy/foreach_target.h>

#include "engine/wide_contacts-inl.hpp"
#include "engine/wide_measure-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {
namespace {

template <class Visit>
HWY_INLINE void for_each_lane(Which which, const Visit& visit) {
    for (unsigned rest = bits_of(which); rest != 0; rest &= rest - 1)
        visit(static_cast<std::size_t>(std::countr_zero(rest)));
}

/// What a lane's setup reads of its two bodies.
struct BodyColumns {
    /// The fewer of the two bodies' contacts.
    Column lane_count;
    Column refinable;
};

/// `write_lane` for contacts that keep their number of points, and so their masses and materials.
class LaneWriter {
public:
    HWY_INLINE LaneWriter(const State& state, ContactBlock& block, std::size_t first_lane,
                          std::uint32_t point_count, const WideMeasurement& measured, Which which)
        : state_(state),
          lanes_(block, first_lane, false),
          two_points_(point_count == 2),
          measured_(measured),
          which_(which) {}

    HWY_INLINE void write(Wide lane_count, Wide refinable) const {
        write_impact(lane_count, refinable);
        write_drift_limits();

        const WideVec2 axis = measured_.axis;
        const auto& [first, last] = measured_.points;
        const Which same_face = dot({get(axis_x), get(axis_y)}, axis) > splat(same_face_alignment);
        set(axis_x, axis.x);
        set(axis_y, axis.y);
        write_direction(tangent,
                        {dot((first.arm_a + last.arm_a) * splat(0.5F), axis),
                         dot((first.arm_b + last.arm_b) * splat(0.5F), axis)},
                        same_face);

        const Levers of_first{cross(first.arm_a, axis), cross(first.arm_b, axis)};
        const Wide first_response = write_direction(first_point, of_first, same_face);
        const Wide of_first_point = compression_at(first_point, same_face);
        const Wide of_last_point = two_points_ ? compression_at(second_point, same_face) : splat(0);
        const Wide give = hn::Max(of_first_point, of_last_point);
        write_gap(first_point, first.gap, of_first_point, give);
        if (!two_points_) return;

        const Levers of_last{cross(last.arm_a, axis), cross(last.arm_b, axis)};
        const Wide second_response = write_direction(second_point, of_last, same_face);
        write_gap(second_point, last.gap, of_last_point, give);
        const Wide shared = response(of_first, of_last);
        set(coupling, shared);
        set(coupled_mass, splat(1) / (second_response - shared * (shared / first_response)));
    }

private:
    struct Levers {
        Wide a;
        Wide b;
    };

    [[nodiscard]] HWY_INLINE Wide get(std::size_t which) const { return lanes_.get(which); }
    HWY_INLINE void set(std::size_t which, Wide value) const {
        lanes_.set(which, choose(which_, value, get(which)));
    }

    [[nodiscard]] HWY_INLINE Wide response(const Levers& first, const Levers& second) const {
        return (get(inverse_mass_a) + get(inverse_mass_b)) * length_squared(measured_.axis) +
               get(inverse_inertia_a) * first.a * second.a +
               get(inverse_inertia_b) * first.b * second.b;
    }

    /// Returns the change of speed that a unit impulse makes.
    HWY_INLINE Wide write_direction(Direction direction, const Levers& levers,
                                    Which same_face) const {  // NOLINT(*-use-nodiscard)
        const Wide self_response =
            splat(two_points_ ? two_point_excess : 1) * response(levers, levers);
        set(field(direction, lever_a), levers.a);
        set(field(direction, lever_b), levers.b);
        set(field(direction, effective_mass), splat(1) / self_response);
        set(field(direction, impulse),
            hn::IfThenElseZero(same_face, get(field(direction, impulse))));
        return self_response;
    }

    [[nodiscard]] HWY_INLINE Wide compression_at(Direction point, Which same_face) const {
        return hn::IfThenElseZero(same_face, at_least_zero(hn::Neg(get(field(point, gap)))));
    }

    HWY_INLINE void write_gap(Direction point, Wide measured, Wide compression, Wide give) const {
        const Wide kept =
            choose(measured >= hn::Neg(compression + give), measured, hn::Neg(compression));
        set(field(point, gap), kept);
        set(field(point, overlap), kept - measured);
    }

    HWY_INLINE void write_drift_limits() const {
        const float margin = state_.contact_margin();
        const Wide limit = hn::Min(
            splat(max_drift * margin),
            splat(drift_by_thickness) * hn::Min(measured_.a.thickness, measured_.b.thickness));
        for (const Field moved : {drift_x, drift_y, turn_a, turn_b}) set(moved, splat(0));
        set(drift_limit,
            choose(measured_.min_gap() <= splat(margin), limit, splat(outdated_limit)));
    }

    [[nodiscard]] HWY_INLINE Wide impact_speed_of(Wide closing, Wide sliding,
                                                  Wide lane_count) const {
        const Wide bounce_speed = splat(state_.settings.bounce_speed());
        const Wide elasticity = get(restitution);
        const Which loose = get(inverse_mass_a) > splat(0);
        const Which crowded = both(loose, lane_count > splat(crowded_lane_count));
        const Which lossless = both(elasticity >= splat(1), get(friction) == splat(0));
        const Wide if_bouncy =
            choose(lossless, splat(lossless_bounce_speed) * bounce_speed,
                   choose(crowded, bounce_speed / hn::Min(elasticity, splat(1)), bounce_speed));

        const Wide slowest = splat(state_.settings.pixels_per_meter);
        const Wide leeway =
            choose(loose, hn::Min(measured_.a.leeway, measured_.b.leeway), measured_.b.leeway);
        const Wide too_fast = hn::Max(leeway / splat(state_.substep_seconds()), slowest);
        Wide if_dead = hn::IfThenElseZero(closing > too_fast, too_fast);
        if (two_points_) {
            const Which similar =
                hn::Max(get(inverse_mass_a), get(inverse_mass_b)) <
                splat(max_flat_landing_ratio) * hn::Min(get(inverse_mass_a), get(inverse_mass_b));
            const Which skids = except(both(get(friction) > splat(0), sliding > slowest), loose);
            const Which flat = hn::Abs(measured_.points[0].gap - measured_.points[1].gap) <
                               splat(simultaneous_gap * state_.contact_margin());
            if_dead = choose(both(both(closing > slowest, flat), either(similar, skids)), slowest,
                             if_dead);
        }
        return choose(elasticity > splat(0), if_bouncy, if_dead);
    }

    HWY_INLINE void write_impact(Wide lane_count, Wide refinable) const {
        const WidePair velocity = lanes_.load(state_.solver_bodies.velocity.data());
        const WideVec2 axis = measured_.axis;
        const WideVec2 linear_a{velocity.a.x, velocity.a.y};
        const WideVec2 linear_b{velocity.b.x, velocity.b.y};
        const auto closing_at = [&](const WideMeasurement::Point& point) HWY_ATTR {
            return dot(linear_a + perpendicular(point.arm_a) * velocity.a.angular, axis) -
                   dot(linear_b + perpendicular(point.arm_b) * velocity.b.angular, axis);
        };
        const Wide closing =
            hn::Max(closing_at(measured_.points[0]), closing_at(measured_.points[1]));
        const Wide sliding = hn::Abs(cross(axis, linear_b - linear_a) - get(belt_speed));
        set(impact_speed, impact_speed_of(closing, sliding, lane_count));

        const Wide of_a = get(inverse_mass_a);
        const Wide of_b = get(inverse_mass_b);
        const Wide elasticity = get(restitution);
        const Wide stride = hn::Min(closing, choose(of_a < of_b, dot(linear_a, axis),
                                                    hn::Neg(dot(linear_b, axis)))) *
                            splat(state_.substep_seconds());
        const Wide excess_mass = at_least_zero(splat(1) / hn::Min(of_a, of_b) -
                                               splat(absorbed_mass_ratio) / hn::Max(of_a, of_b));
        const Which absorbs = both(both(of_a > splat(0), stride > splat(0)), elasticity < splat(1));
        set(blow, hn::IfThenElseZero(absorbs, (splat(1) - elasticity * elasticity) * stride *
                                                  stride * excess_mass));
        set(Field::refinable, refinable);
    }

    const State& state_;
    WideContacts<2, false> lanes_;
    bool two_points_;
    const WideMeasurement& measured_;
    Which which_;
};

}  // namespace

void measure_pairs_on_target(const State& state, const std::array<IdPair, block_lanes>& pairs,
                             std::size_t count,
                             std::array<Measurement, block_lanes>& measurements) {
    for (std::size_t first = 0; first < count; first += hn::Lanes(Floats{})) {
        const Which wanted = hn::FirstN(Floats{}, std::min(count - first, hn::Lanes(Floats{})));
        const WideMeasurement measured =
            GatheredPairs{state, std::span{pairs}.subspan(first), bits_of(wanted)}.measure(wanted);
        const MeasurementColumns columns{measured};
        for (Measurement& each : std::span{measurements}.subspan(first, hn::Lanes(Floats{})))
            each.count = 0;
        for_each_lane(both(wanted, measured.count > splat(0)),
                      [&](std::size_t lane) { measurements[first + lane] = columns[lane]; });
        for_each_lane(measured.unusual, [&](std::size_t lane) {
            measurements[first + lane] = native::measure(state, pairs[first + lane]);
        });
    }
}

void refresh_on_target(const State& state, ContactBlock& block, std::uint32_t point_count,
                       WorkerScratch& scratch) {
    for (std::size_t first = 0; first < block_lanes; first += hn::Lanes(Floats{})) {
        const WideContacts<2, false> lanes{block, first, false};
        const Which wanted = lanes.get(drift_limit) < splat(0);
        if (!any_of(wanted)) continue;
        const GatheredPairs gathered{state, std::span{block.colliders}.subspan(first),
                                     bits_of(wanted)};
        BodyColumns bodies{};
        for_each_lane(wanted, [&](std::size_t lane) {
            const Body& a = gathered.body_a(lane);
            const Body& b = gathered.body_b(lane);
            // A crush has its rammer stand still for one step.
            block.slot_a[first + lane] = a.slot;
            bodies.lane_count[lane] = static_cast<float>(std::min(a.lane_count, b.lane_count));
            bodies.refinable[lane] = a.refinable && b.refinable ? 1 : 0;
        });

        const WideMeasurement measured = gathered.measure(wanted);
        const Which known = except(wanted, measured.unusual);
        const Which parts =
            both(lanes.get(reported) > splat(0), measured.min_gap() > splat(parting_gap(state)));
        const Which stays =
            except(both(known, measured.count == splat(static_cast<float>(point_count))), parts);
        if (any_of(stays)) {
            LaneWriter{state, block, first, point_count, measured, stays}.write(
                load_column(bodies.lane_count), load_column(bodies.refinable));
        }
        lanes.list(measured.unusual, scratch.ids);
        if (!any_of(except(known, stays))) continue;
        const MeasurementColumns columns{measured};
        for_each_lane(except(known, stays), [&](std::size_t lane) {
            scratch.findings.push_back({block.contact[first + lane], columns[lane]});
        });
    }
}

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::native {

HWY_EXPORT(measure_pairs_on_target);
HWY_EXPORT(refresh_on_target);

void measure_pairs(const State& state, const std::array<IdPair, block_lanes>& pairs,
                   std::size_t count, std::array<Measurement, block_lanes>& measurements) {
    HWY_DYNAMIC_DISPATCH(measure_pairs_on_target)(state, pairs, count, measurements);
}

void refresh_lanes(const State& state, ContactBlock& block, std::uint32_t point_count,
                   WorkerScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(refresh_on_target)(state, block, point_count, scratch);
}

}  // namespace thud::native
#endif
