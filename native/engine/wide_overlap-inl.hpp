// The passes that move bodies and leave their velocities alone. Highway includes this once for each
// target, hence the unusual guard.
#if defined(THUD_WIDE_OVERLAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_OVERLAP_INL
#undef THUD_WIDE_OVERLAP_INL
#else
#define THUD_WIDE_OVERLAP_INL
#endif

#include "engine/wide_contacts-inl.hpp"
#include "engine/wide_solver.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

/// Opens each gap by `depth`, with an equal move of each body that can move.
template <class Contacts>
HWY_INLINE void part_evenly(const Contacts& contacts, Wide depth, WidePair& travel) {
    const Wide x = contacts.get(axis_x);
    const Wide y = contacts.get(axis_y);
    const Wide moves_a = hn::IfThenElseZero(contacts.get(inverse_mass_a) > splat(0), splat(1));
    const Wide share =
        hn::IfThenElseZero(depth > splat(0), depth / ((x * x + y * y) * (moves_a + splat(1))));
    travel.a.x -= x * share * moves_a;
    travel.a.y -= y * share * moves_a;
    travel.b.x += x * share;
    travel.b.y += y * share;
}

struct PushOutPass {
    Spatial* travel;
    PushOut push;
    SolverEvents& events;

    [[nodiscard]] HWY_INLINE Wide clearance(Wide gap_now, Wide overlap_now) const {
        return hn::Max(at_least_zero(gap_now) - overlap_now, splat(-push.max_push));
    }

    // If a deep contact asked for no more than a shallow one, nothing would keep a crowd's overlap
    // from gathering in it.
    [[nodiscard]] HWY_INLINE Wide rest_of(const PerPoint& overlaps, Wide lack) const {
        if (!push.insists) return splat(0);
        const Wide rest = hn::Max(overlaps.first, overlaps.second) - splat(push.max_push);
        return hn::IfThenElseZero(lack > splat(push.tolerance), at_least_zero(rest));
    }

    // Joints pull bodies back by their masses. If a contact between two parts of one machine moved
    // them evenly, the machine would creep a little in each pass.
    template <class Contacts>
    [[nodiscard]] HWY_INLINE Wide even_share_of(const Contacts& contacts) const {
        if (!push.evenly || push.jointed == nullptr) return splat(push.evenly ? 1 : 0);
        const WidePair jointed = contacts.load(push.jointed);
        return splat(1) - jointed.a.angular * jointed.b.angular;
    }

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        const PerPoint gaps = contacts.get_points(gap);
        const PerPoint overlaps = contacts.get_points(overlap);
        WidePair moves = contacts.load(travel);
        const PerPoint surplus =
            contacts.opening(moves) + PerPoint{clearance(gaps.first, overlaps.first),
                                               clearance(gaps.second, overlaps.second)};
        const Wide depth = hn::Neg(contacts.lower(surplus));
        if (!any_of(depth > splat(0))) return;
        events.overlapping |= any_of(depth > splat(push.tolerance));
        const Wide evenly = even_share_of(contacts);
        if (push.evenly) part_evenly(contacts, (depth + rest_of(overlaps, depth)) * evenly, moves);
        if (any_of(evenly == splat(0))) {
            const PerPoint impulses = contacts.solve_normal({splat(0), splat(0)}, surplus);
            contacts.apply_normal(impulses * (splat(1) - evenly), moves);
        }
        contacts.store(moves, travel);
    }
};

struct CommitPushOutPass {
    const Spatial* travel;

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        const PerPoint opened = contacts.opening(contacts.load(travel));
        const PerPoint before = contacts.get_points(gap);
        const PerPoint real = before - contacts.get_points(overlap) + opened;
        const PerPoint after{hn::Max(real.first, hn::Min(before.first, splat(0))),
                             hn::Max(real.second, hn::Min(before.second, splat(0)))};
        contacts.set_points(overlap, after - real);
        contacts.set_points(gap, after - opened);
    }
};

struct WallPass {
    SolverBodies& bodies;
    float max_depth;
    bool still_walls_only;

    template <class Contacts>
    HWY_INLINE void operator()(const Contacts& contacts) const {
        auto is_wall = contacts.get(inverse_mass_a) == splat(0);
        if (still_walls_only) {
            const WideSpatial wall = contacts.load(bodies.velocity.data()).a;
            const Wide speed = hn::Abs(wall.x) + hn::Abs(wall.y) + hn::Abs(wall.angular);
            is_wall = hn::And(is_wall, speed == splat(0));
        }
        WidePair travel = contacts.load(bodies.travel.data());
        const Wide depth =
            hn::Neg(contacts.lower(contacts.get_points(gap) + contacts.opening(travel)));
        part_evenly(contacts, hn::IfThenElseZero(is_wall, depth - splat(max_depth)), travel);
        contacts.store(travel, bodies.travel.data());
    }
};

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
