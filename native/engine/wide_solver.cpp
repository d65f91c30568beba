#include "engine/wide_solver.hpp"

#include "geometry/wide_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/wide_solver.cpp"
#include <hwy/foreach_target.h>

#include "engine/wide_contacts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {
namespace {

template <int PointCount, class Pass>
HWY_INLINE void run_with_points(const Batch& batch, const Pass& pass) {
    for (std::size_t position = 0; position < batch.lane_count; position += hn::Lanes(Floats{})) {
        pass(
            WideContacts<PointCount>{batch.blocks[position / block_lanes], position % block_lanes});
    }
}

template <class Pass>
HWY_INLINE void run(const Batch& batch, const Pass& pass) {
    if (batch.kind.point_count == 1) return run_with_points<1>(batch, pass);
    run_with_points<2>(batch, pass);
}

struct WarmStartPass {
    Spatial* velocities;
    SolverEvents& events;

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        WidePair velocity = contacts.load(velocities);
        contacts.apply_normal(contacts.get_points(impulse), velocity);
        contacts.apply_tangent(contacts.get(field(tangent, impulse)), velocity);
        contacts.store(velocity, velocities);
        contacts.set_points(total_impulse, {splat(0), splat(0)});
        contacts.set(field(tangent, total_impulse), splat(0));
        events.instant_restitution |= contacts.any(instant_restitution);
        events.late_restitution |= contacts.any(late_restitution);
    }
};

// More opening speed than any contact could want, so that its point is left alone.
HWY_INLINE Wide ample() {
    return splat(1e7F);
}

struct BouncePass {
    SolverBodies& solver_bodies;
    SolverConstants constants;
    SolverEvents& events;

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        if (!contacts.any(instant_restitution)) return;
        const Wide bounciness = contacts.get(instant_restitution);
        const PerPoint gaps = contacts.get_points(gap) * splat(1 / constants.substep_seconds) +
                              contacts.opening(contacts.load(solver_bodies.travel.data()));
        // `previous` is what the last pass solved; `velocity` already has the warm start added.
        WidePair solved = contacts.load(solver_bodies.previous.data());
        const PerPoint opening = contacts.opening(solved);
        const Wide gain = contacts.get(rebound_gain);
        const auto hit = [&](Wide gap_per_substep, Wide speed) {
            return hn::And(hn::And(bounciness > splat(0), speed < splat(-constants.bounce_speed)),
                           gap_per_substep + speed < hn::Abs(gain));
        };
        const auto first_hits = hit(gaps.first, opening.first);
        const auto second_hits = hit(gaps.second, opening.second);
        const auto hits = hn::Or(first_hits, second_hits);
        if (hn::AllFalse(Floats{}, hits)) return;
        events.bounced = true;

        const PerPoint surplus = opening * (bounciness + splat(1)) - PerPoint{gain, gain};
        const PerPoint impulses = contacts.solve_normal(
            {splat(0), splat(0)}, {hn::IfThenElse(first_hits, surplus.first, ample()),
                                   hn::IfThenElse(second_hits, surplus.second, ample())});
        contacts.apply_normal(impulses, solved);
        const Wide sideways = contacts.solve_friction(splat(0), impulses, solved);
        contacts.store(solved, solver_bodies.previous.data());
        // Changing both alike keeps the bounce out of the next warm start.
        WidePair velocity = contacts.load(solver_bodies.velocity.data());
        contacts.apply_normal(impulses, velocity);
        contacts.apply_tangent(sideways, velocity);
        contacts.store(velocity, solver_bodies.velocity.data());

        contacts.list(hn::And(hits, contacts.get(reported) == splat(0)), events.touched);
        contacts.set(reported, hn::IfThenElse(hits, splat(1), contacts.get(reported)));
    }
};

struct SolvePass {
    Spatial* velocities;
    const Spatial* travel;
    SolverConstants constants;
    bool high_load;
    bool last_of_substep;

    template <int PointCount>
    [[nodiscard]] HWY_INLINE Wide kept(const WideContacts<PointCount>& contacts) const {
        if (!high_load) return splat(1 - constants.softness);
        return splat(1) - splat(constants.softness) /
                              (splat(1) + contacts.get(stiffening) * splat(high_load_passes - 1));
    }

    // A gap may close within the substep. An overlap asks for a gentle speed outward.
    [[nodiscard]] HWY_INLINE Wide allowed_closing(Wide gap_per_substep) const {
        const Wide push =
            hn::Max(gap_per_substep * splat(constants.bias_rate), splat(-constants.max_bias_speed));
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
        const PerPoint after = contacts.solve_normal(before, surplus) * kept(contacts);
        contacts.apply_normal(after - before, velocity);
        const Wide sideways =
            contacts.solve_friction(contacts.get(field(tangent, impulse)), after, velocity);
        contacts.store(velocity, velocities);

        contacts.set_points(impulse, after);
        contacts.set(field(tangent, impulse), sideways);
        if (!last_of_substep) return;
        contacts.set_points(total_impulse, contacts.get_points(total_impulse) + after);
        contacts.add(field(tangent, total_impulse), sideways);
    }
};

// Working on the whole step's impulse lets this pass take back as much as was given.
struct RefinePass {
    SolverBodies& solver_bodies;
    SolverConstants constants;

    [[nodiscard]] HWY_INLINE Wide rebound(Wide opening_before, Wide bounciness, Wide fall) const {
        const Wide approach = hn::Neg(opening_before);
        const Wide threshold = splat(constants.bounce_speed);
        // To first order, what it gained while it closed the gap.
        const Wide gained = hn::Max(fall / hn::Max(approach, threshold), opening_before);
        return hn::IfThenElseZero(approach > threshold, bounciness * (approach + gained));
    }

    template <int PointCount>
    [[nodiscard]] HWY_INLINE PerPoint rebounds(const WideContacts<PointCount>& contacts) const {
        if (!contacts.any(late_restitution)) return {splat(0), splat(0)};
        const Wide bounciness = contacts.get(late_restitution);
        const PerPoint before = contacts.opening(contacts.load(solver_bodies.initial.data()));
        const Wide fall = contacts.get(fall_energy);
        return {rebound(before.first, bounciness, fall), rebound(before.second, bounciness, fall)};
    }

    // A point that has not pushed is left alone, to keep its speed for a bounce. One that has, and
    // is clear again, may close: it only loses speed that the push gave it.
    [[nodiscard]] static HWY_INLINE Wide surplus(Wide pushed, Wide gap_now, Wide opening,
                                                 Wide bounce) {
        const auto clear = hn::And(gap_now > splat(0.01F), bounce == splat(0));
        const Wide if_pushed = hn::IfThenElse(clear, at_least_zero(opening), opening - bounce);
        return hn::IfThenElse(pushed > splat(0), if_pushed, ample());
    }

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        const PerPoint before = contacts.get_points(total_impulse);
        const PerPoint gaps = contacts.get_points(gap);
        const PerPoint bounce = rebounds(contacts);
        WidePair velocity = contacts.load(solver_bodies.velocity.data());
        const PerPoint opening = contacts.opening(velocity);
        const PerPoint after = contacts.solve_normal(
            before, {surplus(before.first, gaps.first, opening.first, bounce.first),
                     surplus(before.second, gaps.second, opening.second, bounce.second)});
        contacts.apply_normal(after - before, velocity);
        const Wide sideways =
            contacts.solve_friction(contacts.get(field(tangent, total_impulse)), after, velocity);
        contacts.store(velocity, solver_bodies.velocity.data());
        contacts.set_points(total_impulse, after);
        contacts.set(field(tangent, total_impulse), sideways);
    }
};

struct RelaxPass {
    SolverBodies& solver_bodies;
    SolverConstants constants;
    bool high_load;
    SolverEvents& events;

    // Returns those that have now stiffened fully. Measuring them shows which need stay high-load.
    template <int PointCount>
    [[nodiscard]] HWY_INLINE auto stiffen(const WideContacts<PointCount>& contacts) const {
        const auto in_use = contacts.get(inverse_mass_b) > splat(0);
        const Wide before = contacts.get(stiffening);
        const Wide after = hn::Min(before + splat(1.0F / steps_to_stiffen), splat(1));
        contacts.set(stiffening, hn::IfThenElseZero(in_use, after));
        return hn::And(before < splat(1), after == splat(1));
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
        auto outdated = drift > contacts.get(drift_limit);
        if (high_load) outdated = hn::Or(outdated, stiffen(contacts));
        contacts.list(outdated, events.outdated);
    }

    template <int PointCount>
    HWY_INLINE void operator()(const WideContacts<PointCount>& contacts) const {
        const WidePair travel = contacts.load(solver_bodies.travel.data());
        const PerPoint gaps =
            contacts.get_points(gap) + contacts.opening(travel) * splat(constants.substep_seconds);
        contacts.set_points(gap, gaps);
        track_drift(contacts, travel);

        const PerPoint before = contacts.get_points(total_impulse);
        RefinePass{solver_bodies, constants}(contacts);

        const auto touching = hn::Or(before.first + before.second > splat(0),
                                     hn::Min(gaps.first, gaps.second) < splat(-1e-3F));
        contacts.list(hn::And(touching, contacts.get(reported) == splat(0)), events.touched);
    }
};

template <class Tag>
HWY_INLINE void end_substep_at(Tag tag, SolverBodies& solver_bodies, std::size_t offset,
                               bool another_follows) {
    float* const velocities = &solver_bodies.velocity.front().linear.x + offset;
    float* const previous = &solver_bodies.previous.front().linear.x + offset;
    float* const travel = &solver_bodies.travel.front().linear.x + offset;
    const auto velocity = hn::LoadU(tag, velocities);
    hn::StoreU(hn::LoadU(tag, travel) + velocity, tag, travel);
    if (!another_follows) return;
    hn::StoreU(velocity + (velocity - hn::LoadU(tag, previous)), tag, velocities);
    hn::StoreU(velocity, tag, previous);
}

void warm_start_on_target(const Batch& batch, SolverBodies& solver_bodies, SolverEvents& events) {
    run(batch, WarmStartPass{solver_bodies.velocity.data(), events});
}

void bounce_on_target(const Batch& batch, SolverBodies& solver_bodies,
                      const SolverConstants& constants, SolverEvents& events) {
    run(batch, BouncePass{solver_bodies, constants, events});
}

void refine_on_target(const Batch& batch, SolverBodies& solver_bodies,
                      const SolverConstants& constants) {
    run(batch, RefinePass{solver_bodies, constants});
}

void solve_on_target(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants, bool last_of_substep) {
    run(batch, SolvePass{solver_bodies.velocity.data(), solver_bodies.travel.data(), constants,
                         batch.kind.high_load, last_of_substep});
}

void end_substep_on_target(SolverBodies& solver_bodies, std::uint32_t first_slot,
                           std::uint32_t end_slot, bool another_follows) {
    const std::size_t end = std::size_t{end_slot} * 4;
    std::size_t offset = std::size_t{first_slot} * 4;
    for (; offset + hn::Lanes(Floats{}) <= end; offset += hn::Lanes(Floats{})) {
        end_substep_at(Floats{}, solver_bodies, offset, another_follows);
    }
    const hn::CappedTag<float, 4> one_body;
    for (; offset < end; offset += hn::Lanes(one_body)) {
        end_substep_at(one_body, solver_bodies, offset, another_follows);
    }
}

void relax_on_target(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants, SolverEvents& events) {
    run(batch, RelaxPass{solver_bodies, constants, batch.kind.high_load, events});
}

}  // namespace
}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::native {

HWY_EXPORT(warm_start_on_target);
HWY_EXPORT(bounce_on_target);
HWY_EXPORT(refine_on_target);
HWY_EXPORT(solve_on_target);
HWY_EXPORT(end_substep_on_target);
HWY_EXPORT(relax_on_target);

void warm_start_contacts(const Batch& batch, SolverBodies& solver_bodies, SolverEvents& events) {
    HWY_DYNAMIC_DISPATCH(warm_start_on_target)(batch, solver_bodies, events);
}

void bounce_contacts(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants, SolverEvents& events) {
    HWY_DYNAMIC_DISPATCH(bounce_on_target)(batch, solver_bodies, constants, events);
}

void refine_contacts(const Batch& batch, SolverBodies& solver_bodies,
                     const SolverConstants& constants) {
    HWY_DYNAMIC_DISPATCH(refine_on_target)(batch, solver_bodies, constants);
}

void solve_contacts(const Batch& batch, SolverBodies& solver_bodies,
                    const SolverConstants& constants, bool last_of_substep) {
    HWY_DYNAMIC_DISPATCH(solve_on_target)(batch, solver_bodies, constants, last_of_substep);
}

void end_substep(SolverBodies& solver_bodies, std::uint32_t first_slot, std::uint32_t end_slot,
                 bool another_follows) {
    HWY_DYNAMIC_DISPATCH(end_substep_on_target)
    (solver_bodies, first_slot, end_slot, another_follows);
}

void relax_contacts(const Batch& batch, SolverBodies& solver_bodies,
                    const SolverConstants& constants, SolverEvents& events) {
    HWY_DYNAMIC_DISPATCH(relax_on_target)(batch, solver_bodies, constants, events);
}

}  // namespace thud::native
#endif
