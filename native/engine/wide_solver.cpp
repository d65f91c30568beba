#include "engine/wide_solver.hpp"

// Vectors whose size is unknown at compile time cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/wide_solver.cpp"
#include <hwy/foreach_target.h>

#include "engine/wide_contacts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {
namespace {

template <int PointCount, class Pass>
HWY_INLINE void run_on_set(LaneSet& lanes, const Pass& pass) {
    for (std::size_t position = 0; position < lanes.end; position += hn::Lanes(Floats{})) {
        pass(
            WideContacts<PointCount>{lanes.blocks[position / block_lanes], position % block_lanes});
    }
}

template <class Pass>
HWY_INLINE void run(ContactLanes& lanes, const Pass& pass) {
    for (std::size_t color = 0; color < ContactLanes::color_count; ++color) {
        run_on_set<1>(lanes.set(color, 1), pass);
        run_on_set<2>(lanes.set(color, 2), pass);
    }
}

struct WarmStartPass {
    Row* velocities;

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        WidePair velocity = contacts.load(velocities);
        contacts.apply_normal(contacts.get_points(impulse), velocity);
        contacts.apply_tangent(contacts.get(field(tangent, impulse)), velocity);
        contacts.store(velocity, velocities);
        contacts.set_points(total_impulse, {splat(0), splat(0)});
        contacts.set(field(tangent, total_impulse), splat(0));
    }
};

struct PushPass {
    Row* velocities;
    const Row* travel;
    SolverConstants constants;

    // A gap may close within the substep. An overlap asks for a gentle speed outward.
    [[nodiscard]] HWY_INLINE Wide allowed_closing(Wide gap_per_substep) const {
        const Wide push =
            hn::Max(gap_per_substep * splat(constants.push_rate), splat(-constants.max_push_speed));
        return hn::Max(gap_per_substep, push);
    }

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        const PerPoint gaps = contacts.get_points(gap) * splat(1 / constants.substep_seconds) +
                              contacts.opening(contacts.load(travel));
        WidePair velocity = contacts.load(velocities);
        const PerPoint surplus =
            contacts.opening(velocity) +
            PerPoint{allowed_closing(gaps.first), allowed_closing(gaps.second)};

        const PerPoint before = contacts.get_points(impulse);
        const PerPoint after = contacts.solve_normal(before, surplus) * splat(1 - constants.leak);
        contacts.apply_normal(after - before, velocity);
        const Wide sideways =
            contacts.solve_friction(contacts.get(field(tangent, impulse)), after, velocity);
        contacts.store(velocity, velocities);

        contacts.set_points(impulse, after);
        contacts.set_points(total_impulse, contacts.get_points(total_impulse) + after);
        contacts.set(field(tangent, impulse), sideways);
        contacts.add(field(tangent, total_impulse), sideways);
    }
};

struct SettlePass {
    Rows& rows;
    SolverConstants constants;
    SettledContacts settled;

    [[nodiscard]] HWY_INLINE Wide rebound(Wide opening_before, Wide bounciness, Wide fall) const {
        const Wide approach = hn::Neg(opening_before);
        const Wide threshold = splat(constants.bounce_speed);
        // To first order, what it gained while it closed the gap.
        const Wide gained = hn::Max(fall / hn::Max(approach, threshold), opening_before);
        return hn::IfThenElseZero(approach > threshold, bounciness * (approach + gained));
    }

    template <int PointCount>
    [[nodiscard]] HWY_INLINE PerPoint rebounds(const WideContacts<PointCount>& contacts) const {
        const Wide bounciness = contacts.get(restitution);
        if (hn::AllTrue(Floats{}, bounciness == splat(0))) return {splat(0), splat(0)};
        const PerPoint before = contacts.opening(contacts.load(rows.initial.data()));
        const Wide fall = contacts.get(fall_energy);
        return {rebound(before.first, bounciness, fall), rebound(before.second, bounciness, fall)};
    }

    // A point that never pushed and is still clear is left alone, to keep its speed for a bounce.
    [[nodiscard]] static HWY_INLINE Wide wanted_opening(Wide pushed, Wide gap_now, Wide bounce) {
        return hn::IfThenElse(hn::Or(pushed > splat(0), gap_now <= splat(0)), bounce, splat(-1e7F));
    }

    template <int PointCount>
    HWY_INLINE void track_drift(const WideContacts<PointCount>& contacts,
                                const WidePair& travel) const {
        const Wide seconds = splat(constants.substep_seconds);
        const Wide x = contacts.add(drift_x, (travel.b.x - travel.a.x) * seconds);
        const Wide y = contacts.add(drift_y, (travel.b.y - travel.a.y) * seconds);
        const Wide a = contacts.add(turn_a, travel.a.angular * seconds);
        const Wide b = contacts.add(turn_b, travel.b.angular * seconds);
        const Wide drift = hn::Abs(x) + hn::Abs(y) + hn::Abs(a) * contacts.get(turn_weight_a) +
                           hn::Abs(b) * contacts.get(turn_weight_b);
        contacts.list(drift > contacts.get(drift_limit), settled.outdated);
    }

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        const WidePair travel = contacts.load(rows.travel.data());
        const PerPoint gaps =
            contacts.get_points(gap) + contacts.opening(travel) * splat(constants.substep_seconds);
        contacts.set_points(gap, gaps);
        track_drift(contacts, travel);

        // Working on the whole step's impulse lets the pass take back as much as was given.
        const PerPoint before = contacts.get_points(total_impulse);
        const PerPoint bounce = rebounds(contacts);
        const PerPoint wanted{wanted_opening(before.first, gaps.first, bounce.first),
                              wanted_opening(before.second, gaps.second, bounce.second)};
        WidePair velocity = contacts.load(rows.velocity.data());
        const PerPoint after = contacts.solve_normal(before, contacts.opening(velocity) - wanted);
        contacts.apply_normal(after - before, velocity);
        contacts.set(
            field(tangent, total_impulse),
            contacts.solve_friction(contacts.get(field(tangent, total_impulse)), after, velocity));
        contacts.store(velocity, rows.velocity.data());

        const auto touching = hn::Or(before.first + before.second > splat(0),
                                     hn::Min(gaps.first, gaps.second) < splat(-1e-3F));
        contacts.list(hn::And(touching, contacts.get(reported) == splat(0)), settled.touched);
    }
};

template <class Tag>
HWY_INLINE void end_substep_at(Tag tag, Rows& rows, std::size_t offset, bool another_follows) {
    float* const velocities = &rows.velocity.front().linear.x + offset;
    float* const previous = &rows.previous.front().linear.x + offset;
    float* const travel = &rows.travel.front().linear.x + offset;
    const auto velocity = hn::LoadU(tag, velocities);
    hn::StoreU(hn::LoadU(tag, travel) + velocity, tag, travel);
    if (!another_follows) return;
    hn::StoreU(velocity + (velocity - hn::LoadU(tag, previous)), tag, velocities);
    hn::StoreU(velocity, tag, previous);
}

void warm_start_on_target(ContactLanes& lanes, Rows& rows) {
    run(lanes, WarmStartPass{rows.velocity.data()});
}

void push_on_target(ContactLanes& lanes, Rows& rows, const SolverConstants& constants) {
    run(lanes, PushPass{rows.velocity.data(), rows.travel.data(), constants});
}

void end_substep_on_target(Rows& rows, bool another_follows) {
    const std::size_t count = std::size_t{rows.size()} * 4;
    std::size_t offset = 0;
    for (; offset + hn::Lanes(Floats{}) <= count; offset += hn::Lanes(Floats{})) {
        end_substep_at(Floats{}, rows, offset, another_follows);
    }
    const hn::CappedTag<float, 4> one_row;
    for (; offset < count; offset += hn::Lanes(one_row)) {
        end_substep_at(one_row, rows, offset, another_follows);
    }
}

void settle_on_target(ContactLanes& lanes, Rows& rows, const SolverConstants& constants,
                      SettledContacts settled) {
    run(lanes, SettlePass{rows, constants, settled});
}

}  // namespace
}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::native {

HWY_EXPORT(warm_start_on_target);
HWY_EXPORT(push_on_target);
HWY_EXPORT(end_substep_on_target);
HWY_EXPORT(settle_on_target);

void warm_start_contacts(ContactLanes& lanes, Rows& rows) {
    HWY_DYNAMIC_DISPATCH(warm_start_on_target)(lanes, rows);
}

void push_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants) {
    HWY_DYNAMIC_DISPATCH(push_on_target)(lanes, rows, constants);
}

void end_substep(Rows& rows, bool another_follows) {
    HWY_DYNAMIC_DISPATCH(end_substep_on_target)(rows, another_follows);
}

void settle_contacts(ContactLanes& lanes, Rows& rows, const SolverConstants& constants,
                     SettledContacts settled) {
    HWY_DYNAMIC_DISPATCH(settle_on_target)(lanes, rows, constants, settled);
}

}  // namespace thud::native
#endif
