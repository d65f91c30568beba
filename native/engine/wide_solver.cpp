#include "engine/wide_solver.hpp"

#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/wide_solver.cpp"
#include <hwy/foreach_target.h>

#include "engine/wide_batch-inl.hpp"
#include "engine/wide_overlap-inl.hpp"
#include "engine/wide_solve_pass-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {
namespace {

template <class Contacts>
HWY_INLINE void apply_impulses(const Contacts& contacts, Spatial* velocities) {
    WidePair velocity = contacts.load(velocities);
    const PerPoint normal = contacts.get_points(impulse);
    contacts.turn_by_normal(normal, velocity);
    contacts.push_and_rub(contacts.sum(normal), contacts.get(field(tangent, impulse)), velocity);
    if (contacts.has_surfaces()) contacts.apply_rolling(contacts.get(rolling_impulse), velocity);
    contacts.store(velocity, velocities);
}

struct WarmStartPass {
    Spatial* velocities;
    Wide min_overlap;
    Wide max_push;
    Wide max_blow;
    Wide max_overlap;
    Wide max_impact_speed;
    std::uint32_t deep_overlaps = 0;

    // Overlap that is within a contact's compression is left to the solver, as in `write_lane`.
    // Moving a loaded body unloads one contact, which the load closes again, and hands the depth
    // to another. A deep pile would sink into itself that way, and never rest.
    template <class Contacts>
    static HWY_INLINE PerPoint overlap_to_remove(const Contacts& contacts) {
        const PerPoint overlaps = contacts.get_points(overlap);
        const PerPoint gaps = contacts.get_points(gap);
        const Which slight =
            hn::Max(overlaps.first, overlaps.second) <= hn::Neg(contacts.lower(gaps));
        const PerPoint felt{hn::IfThenElseZero(slight, overlaps.first),
                            hn::IfThenElseZero(slight, overlaps.second)};
        contacts.set_points(gap, gaps - felt);
        contacts.set_points(overlap, overlaps - felt);
        return overlaps - felt;
    }

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) {
        apply_impulses(contacts, velocities);
        const PerPoint overlaps = overlap_to_remove(contacts);
        const Wide deeper = hn::Max(overlaps.first, overlaps.second);
        max_overlap = hn::Max(max_overlap, deeper);
        deep_overlaps += contacts.count(deeper > max_push);
        // Being moved out of overlap counts as a push, so that the pair is reported.
        const Wide token = hn::IfThenElseZero(deeper > min_overlap, splat(1e-20F));
        contacts.set_points(total_impulse, {token, splat(0)});
        contacts.set(field(tangent, total_impulse), splat(0));
        max_blow = hn::Max(max_blow, contacts.get(blow) * contacts.get(refinable));
        max_impact_speed = hn::Max(max_impact_speed, contacts.get(impact_speed));
    }
};

struct RescalePass {
    Spatial* velocities;
    float factor;
    bool warm_start;

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        contacts.set_points(impulse, contacts.get_points(impulse) * splat(factor));
        contacts.set(field(tangent, impulse),
                     contacts.get(field(tangent, impulse)) * splat(factor));
        if (contacts.has_surfaces())
            contacts.set(rolling_impulse, contacts.get(rolling_impulse) * splat(factor));
        if (warm_start) apply_impulses(contacts, velocities);
    }
};

struct FindClosingPass {
    static constexpr bool reads_little = true;

    const SolverBodies& bodies;
    SolverConstants constants;
    SolverEvents& events;

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        if (!contacts.any(impact_speed)) return;
        const Wide threshold = contacts.get(impact_speed);
        const PerPoint opening = contacts.opening(contacts.load(bodies.velocity.data()));
        const auto fast =
            hn::And(threshold > splat(0), contacts.lower(opening) < hn::Neg(threshold));
        if (!any_of(fast)) return;
        const PerPoint gaps = contacts.get_points(gap) +
                              contacts.opening(contacts.load(bodies.travel.data())) +
                              opening * splat(constants.substep_seconds);
        contacts.list(hn::And(fast, contacts.lower(gaps) < splat(constants.margin)),
                      events.closing);
    }
};

// Working on the whole step's impulse lets this pass take back as much as was given.
struct RelaxPass {
    SolverBodies& bodies;
    SolverEvents& events;

    // A point that is clear again keeps its push, which turned the body as a corner of a ramp does.
    [[nodiscard]] static HWY_INLINE Wide pressing(Wide pushed, Wide gap_now) {
        return hn::IfThenElseZero(gap_now < splat(0.01F), pushed);
    }

    // A point that is not pressing is left alone, to keep its speed for a bounce.
    [[nodiscard]] static HWY_INLINE Wide surplus(Wide pushed, Wide opening) {
        const Wide more_than_any_point_could_want = splat(1e7F);
        return hn::IfThenElse(pushed > splat(0), opening, more_than_any_point_could_want);
    }

    template <class Contacts>
    HWY_INLINE void track_drift(const Contacts& contacts, const WidePair& travel) const {
        const Wide x = contacts.add(drift_x, travel.b.x - travel.a.x);
        const Wide y = contacts.add(drift_y, travel.b.y - travel.a.y);
        const Wide a = contacts.add(turn_a, travel.a.angular);
        const Wide b = contacts.add(turn_b, travel.b.angular);
        const Wide drift = hn::Abs(x) + hn::Abs(y) + hn::Abs(a) * contacts.get(turn_weight_a) +
                           hn::Abs(b) * contacts.get(turn_weight_b);
        const Wide limit = contacts.get(drift_limit);
        contacts.set(drift_limit, choose(drift > limit, splat(outdated_limit), limit));
    }

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        const WidePair travel = contacts.load(bodies.travel.data());
        const PerPoint gaps = contacts.get_points(gap) + contacts.opening(travel);
        contacts.set_points(gap, gaps);
        contacts.set(blow, splat(0));
        track_drift(contacts, travel);

        const PerPoint total = contacts.get_points(total_impulse);
        const PerPoint before{pressing(total.first, gaps.first),
                              pressing(total.second, gaps.second)};
        WidePair velocity = contacts.load(bodies.velocity.data());
        const PerPoint opening = contacts.opening(velocity);
        const PerPoint after = contacts.solve_normal(
            before, {surplus(before.first, opening.first), surplus(before.second, opening.second)});
        contacts.turn_by_normal(after - before, velocity);
        contacts.set_points(total_impulse, total + (after - before));
        const auto pressed = before.first + before.second > splat(0);
        const Wide rubbed =
            hn::IfThenElseZero(pressed, contacts.get(field(tangent, total_impulse)));
        // A point that is clear again keeps the friction that its push gave too.
        const PerPoint kept = (total - before) * hn::IfThenElseZero(pressed, splat(1));
        const Wide sideways = contacts.solve_friction(rubbed, after + kept, velocity);
        contacts.push_and_rub(contacts.sum(after - before), sideways - rubbed, velocity);
        contacts.store(velocity, bodies.velocity.data());

        const Wide lowest = contacts.lower(gaps - contacts.get_points(overlap));
        const auto touching = hn::Or(total.first + total.second > splat(0), lowest < splat(-1e-3F));
        contacts.list(hn::And(touching, contacts.get(reported) == splat(0)), events.touched);
    }
};

HWY_INLINE float* floats_of(std::vector<Spatial>& column) {
    return &column.front().linear.x;
}

// Works on the floats of whole bodies, or on one float if vectors have no more.
struct EndSubstepPass {
    SolverBodies& bodies;
    SubstepEnd end;
    SolverEvents& events;
    /// Added to each body's deviation, so that one comparison finds expired plans too.
    std::array<Spatial, block_lanes / 4> clock{};

    template <class Tag>
    HWY_INLINE void operator()(Tag tag, std::size_t offset) {
        const auto load = [&](std::vector<Spatial>& column) { return floats_of(column) + offset; };
        const auto solved = hn::LoadU(tag, load(bodies.predicted));
        const auto travel =
            hn::LoadU(tag, load(bodies.travel)) + solved * hn::Set(tag, end.substep_seconds);
        hn::StoreU(travel, tag, load(bodies.travel));
        hn::StoreU(solved + (solved - hn::LoadU(tag, load(bodies.velocity))), tag,
                   load(bodies.predicted));
        hn::StoreU(solved, tag, load(bodies.velocity));
        if (!end.find_strays) return;

        const auto deviation = travel + solved * hn::Set(tag, end.seconds_left) -
                               hn::LoadU(tag, load(bodies.planned_travel)) +
                               hn::LoadU(tag, &clock.front().linear.x + offset % 4);
        const auto strayed = hn::Abs(deviation) > hn::LoadU(tag, load(bodies.leeway));
        if (hn::AllFalse(tag, strayed)) return;
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, strayed, bits.data());
        for (unsigned rest = bits[0] | unsigned{bits[1]} << 8U; rest != 0; rest &= rest - 1) {
            events.strays.push_back(static_cast<std::uint32_t>(
                (offset + hwy::Num0BitsBelowLS1Bit_Nonzero32(rest)) / 4));
        }
    }
};

void warm_start_on_target(const Batch& batch, SolverBodies& bodies, float margin, float max_push,
                          SolverEvents& events) {
    WarmStartPass pass{bodies.predicted.data(),
                       splat(overlap_slop * margin),
                       splat(max_push),
                       splat(0),
                       splat(0),
                       splat(0)};
    run(batch, pass);
    events.max_blow =
        std::max(events.max_blow, hn::GetLane(hn::MaxOfLanes(Floats{}, pass.max_blow)));
    events.deep_overlaps += pass.deep_overlaps;
    events.overlapping |= any_of(pass.max_overlap > pass.min_overlap);
    events.may_have_impacts |= any_of(pass.max_impact_speed > splat(0));
}

void rescale_on_target(const Batch& batch, SolverBodies& bodies, float factor, bool warm_start) {
    run(batch, RescalePass{bodies.predicted.data(), factor, warm_start});
}

void push_out_on_target(const Batch& batch, SolverBodies& bodies, const PushOut& push,
                        SolverEvents& events) {
    run(batch, PushOutPass{bodies.travel.data(), push, events});
}

void commit_on_target(const Batch& batch, const SolverBodies& bodies) {
    run(batch, CommitPushOutPass{bodies.travel.data()});
}

void find_closing_on_target(const Batch& batch, const SolverBodies& bodies,
                            const SolverConstants& constants, SolverEvents& events) {
    run(batch, FindClosingPass{bodies, constants, events});
}

void solve_on_target(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                     SolverEvents& events) {
    SolvePass pass{bodies.predicted.data(),
                   bodies.travel.data(),
                   constants,
                   batch.against_walls,
                   splat(1 / constants.substep_seconds),
                   splat(0),
                   splat(0)};
    run(batch, pass);
    const Wide to_depth = splat(-constants.substep_seconds / constants.margin);
    events.sagging |= any_of(pass.lowest_refinable_gap * to_depth > splat(max_sag));
    events.in_wall |=
        batch.against_walls && any_of(pass.lowest_gap * to_depth > splat(max_wall_depth));
}

void end_substep_on_target(SolverBodies& bodies, std::uint32_t first_slot, std::uint32_t end_slot,
                           const SubstepEnd& end, SolverEvents& events) {
    EndSubstepPass pass{bodies, end, events};
    pass.clock.fill({.seconds = end.seconds_gone});
    const std::size_t last = std::size_t{end_slot} * 4;
    std::size_t offset = std::size_t{first_slot} * 4;
    for (; offset + hn::Lanes(Floats{}) <= last; offset += hn::Lanes(Floats{})) {
        pass(Floats{}, offset);
    }
    const hn::CappedTag<float, 4> one_body;
    for (; offset < last; offset += hn::Lanes(one_body)) pass(one_body, offset);
}

void walls_on_target(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                     bool still_walls_only) {
    run(batch, WallPass{bodies, max_wall_depth * constants.margin, still_walls_only});
}

void relax_on_target(const Batch& batch, SolverBodies& bodies, SolverEvents& events) {
    run(batch, RelaxPass{bodies, events});
}

}  // namespace
}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::native {

#define THUD_FOR_BATCH(batch, pass) \
    ((batch).shares_bodies ? HWY_STATIC_DISPATCH(pass) : HWY_DYNAMIC_DISPATCH(pass))

HWY_EXPORT(warm_start_on_target);
HWY_EXPORT(rescale_on_target);
HWY_EXPORT(push_out_on_target);
HWY_EXPORT(commit_on_target);
HWY_EXPORT(find_closing_on_target);
HWY_EXPORT(solve_on_target);
HWY_EXPORT(end_substep_on_target);
HWY_EXPORT(walls_on_target);
HWY_EXPORT(relax_on_target);

void warm_start_contacts(const Batch& batch, SolverBodies& bodies, float margin, float max_push,
                         SolverEvents& events) {
    THUD_FOR_BATCH(batch, warm_start_on_target)(batch, bodies, margin, max_push, events);
}

void rescale_contacts(const Batch& batch, SolverBodies& bodies, float factor, bool warm_start) {
    THUD_FOR_BATCH(batch, rescale_on_target)(batch, bodies, factor, warm_start);
}

void push_out_contacts(const Batch& batch, SolverBodies& bodies, const PushOut& push,
                       SolverEvents& events) {
    THUD_FOR_BATCH(batch, push_out_on_target)(batch, bodies, push, events);
}

void commit_push_out(const Batch& batch, const SolverBodies& bodies) {
    THUD_FOR_BATCH(batch, commit_on_target)(batch, bodies);
}

void find_closing_contacts(const Batch& batch, const SolverBodies& bodies,
                           const SolverConstants& constants, SolverEvents& events) {
    THUD_FOR_BATCH(batch, find_closing_on_target)(batch, bodies, constants, events);
}

void solve_contacts(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                    SolverEvents& events) {
    THUD_FOR_BATCH(batch, solve_on_target)(batch, bodies, constants, events);
}

void end_substep(SolverBodies& bodies, std::uint32_t first_slot, std::uint32_t end_slot,
                 const SubstepEnd& end, SolverEvents& events) {
    HWY_DYNAMIC_DISPATCH(end_substep_on_target)(bodies, first_slot, end_slot, end, events);
}

void keep_out_of_walls(const Batch& batch, SolverBodies& bodies, const SolverConstants& constants,
                       bool still_walls_only) {
    THUD_FOR_BATCH(batch, walls_on_target)(batch, bodies, constants, still_walls_only);
}

void relax_contacts(const Batch& batch, SolverBodies& bodies, SolverEvents& events) {
    THUD_FOR_BATCH(batch, relax_on_target)(batch, bodies, events);
}

}  // namespace thud::native
#endif
