// The pass that solves a substep's contacts. Highway includes this once for each target, hence the
// unusual guard.
#if defined(THUD_WIDE_SOLVE_PASS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_SOLVE_PASS_INL
#undef THUD_WIDE_SOLVE_PASS_INL
#else
#define THUD_WIDE_SOLVE_PASS_INL
#endif

#include "engine/wide_batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

struct SolvePass {
    Spatial* velocities;
    const Spatial* travel;
    SolverConstants constants;
    bool against_walls;
    Wide per_substep;
    /// The lowest gap that any contact is left with, divided by the substep's duration.
    Wide lowest_gap;
    Wide lowest_refinable_gap;

    // A light body passes a heavy one's blow on over many substeps, and would take as many to let
    // go again, which throws the heavy one back. So a contact that is parting gives up more of its
    // impulse. In a large pile that would drop a great weight at each tremor, and keep it shaking.
    [[nodiscard]] HWY_INLINE Wide kept(Wide parting) const {
        const Wide excess = at_least_zero(parting - splat(constants.tremor_speed));
        const Wide released = hn::Min(excess * splat(constants.release_rate), splat(max_release));
        return (splat(1) - released) * splat(1 - constants.softness);
    }

    // A gap may close within the substep. A compressed contact asks for a gentle speed outward.
    [[nodiscard]] HWY_INLINE Wide allowed_closing(Wide gap_per_substep) const {
        const Wide bias =
            hn::Max(gap_per_substep * splat(constants.bias_rate), splat(-constants.max_bias_speed));
        return hn::Max(gap_per_substep, bias);
    }

    /// What one vector of contacts hands from stage to stage.
    struct Progress {
        /// Divided by the substep's duration.
        PerPoint gaps;
        WidePair velocity;
        PerPoint surplus;
        PerPoint impulses;
        /// The changes of the summed normal impulse, and of the tangent's.
        Wide push;
        Wide rub;
    };

    /// Calls no vector's constructor. GCC for ARM cannot do that from one that it writes itself.
    union Unset {
        Unset() {}  // NOLINT(*-use-equals-default,*-member-init)
        Progress progress;
    };

    template <class Contacts>
    HWY_INLINE void note_gap(const Contacts& contacts, Wide left) {
        lowest_gap = hn::Min(lowest_gap, left);
        lowest_refinable_gap = hn::Min(lowest_refinable_gap, left * contacts.get(refinable));
    }

    template <class Contacts>
    HWY_INLINE void read_gaps(const Contacts& contacts, Progress& progress) const {
        progress.gaps =
            (contacts.get_points(gap) + contacts.opening(contacts.load(travel))) * per_substep;
    }

    template <class Contacts>
    HWY_INLINE void read_velocities(const Contacts& contacts, Progress& progress) {
        const PerPoint& gaps = progress.gaps;
        progress.velocity = contacts.load(velocities);
        const PerPoint opening = contacts.opening(progress.velocity);
        progress.surplus =
            opening + PerPoint{allowed_closing(gaps.first), allowed_closing(gaps.second)};
        // After a bounce the gap at the substep's start is not real.
        if (!against_walls)
            note_gap(contacts, hn::Max(contacts.lower(gaps), contacts.lower(gaps + opening)));
    }

    template <class Contacts>
    HWY_INLINE void find_impulses(const Contacts& contacts, Progress& progress) const {
        progress.impulses = contacts.solve_normal(contacts.get_points(impulse), progress.surplus) *
                            kept(contacts.lower(progress.surplus) * contacts.get(refinable));
    }

    template <class Contacts>
    HWY_INLINE void find_friction(const Contacts& contacts, Progress& progress) const {
        const PerPoint after = progress.impulses;
        const PerPoint change = after - contacts.get_points(impulse);
        contacts.set_points(impulse, after);
        contacts.set_points(total_impulse, contacts.get_points(total_impulse) + after);
        progress.push = contacts.sum(change);
        contacts.turn_by_normal(change, progress.velocity);
        if (HWY_UNLIKELY(contacts.has_surfaces())) contacts.solve_rolling(after, progress.velocity);

        const Wide before = contacts.get(field(tangent, impulse));
        const Wide sideways = contacts.solve_friction(before, after, progress.velocity);
        progress.rub = sideways - before;
        contacts.set(field(tangent, impulse), sideways);
        contacts.add(field(tangent, total_impulse), sideways);
    }

    template <class Contacts>
    HWY_INLINE void write_bodies(const Contacts& contacts, const Progress& progress) {
        WidePair velocity = progress.velocity;
        contacts.push_and_rub(progress.push, progress.rub, velocity);
        contacts.store(velocity, velocities);
        // Only a wall needs to know within the substep.
        if (against_walls)
            note_gap(contacts, contacts.lower(progress.gaps + contacts.opening(velocity)));
    }

    // Each operation on a contact waits for the one before it. Taking a few vectors through each
    // stage in turn gives the CPU something else to do meanwhile.
    template <int Points, bool Single>
    HWY_INLINE void run(const Batch& batch) {
        constexpr std::size_t stride = Single ? 1 : hn::MaxLanes(Floats{});
        constexpr std::size_t group = stride == 1 ? 1 : 4;
        std::array<Unset, group> slots;
        const auto progress = [&](std::size_t i) -> Progress& { return slots[i].progress; };
        for (std::size_t first = 0; first < batch.lane_count; first += group * stride) {
            const std::size_t count =
                group == 1 ? 1 : std::min(group, (batch.lane_count - first + stride - 1) / stride);
            const auto contacts = [&](std::size_t i) HWY_ATTR {
                return contacts_at<Points, Single>(batch, first + i * stride);
            };
            for (std::size_t i = 0; i < count; ++i) read_gaps(contacts(i), progress(i));
            for (std::size_t i = 0; i < count; ++i) read_velocities(contacts(i), progress(i));
            for (std::size_t i = 0; i < count; ++i) {
                prefetch_ahead<Points>(batch, first + i * stride);
                find_impulses(contacts(i), progress(i));
            }
            for (std::size_t i = 0; i < count; ++i) find_friction(contacts(i), progress(i));
            for (std::size_t i = 0; i < count; ++i) write_bodies(contacts(i), progress(i));
        }
    }
};

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
