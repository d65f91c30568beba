// Running a pass over a batch of contacts. Highway includes this once for each target, hence the
// unusual guard.
#if defined(THUD_WIDE_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_BATCH_INL
#undef THUD_WIDE_BATCH_INL
#else
#define THUD_WIDE_BATCH_INL
#endif

#include <hwy/cache_control.h>

#include "engine/wide_contacts-inl.hpp"
#include "engine/wide_solver.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

// A large world's lanes outgrow the cache, and a pass skips too much of each block for the CPU to
// see what is coming.
template <int Points>
HWY_INLINE void prefetch_ahead(const Batch& batch, std::size_t position) {
    constexpr std::size_t blocks_ahead = 2;
    if (position % block_lanes != 0 || position + blocks_ahead * block_lanes >= batch.lane_count)
        return;
    const ContactBlock& coming = batch.blocks[position / block_lanes + blocks_ahead];
    hwy::Prefetch(coming.slot_a.data());
    hwy::Prefetch(coming.slot_b.data());
    for (std::size_t which = Points == 2 ? std::size_t{coupling} : field(first_point, lever_a);
         which < field_count; ++which) {
        hwy::Prefetch(coming.fields[which].data());
    }
}

template <int Points, bool Single>
HWY_INLINE WideContacts<Points, Single> contacts_at(const Batch& batch, std::size_t position) {
    return {batch.blocks[position / block_lanes], position % block_lanes, batch.has_surfaces};
}

template <int Points, bool Single, class Pass>
HWY_INLINE void run_lanes(const Batch& batch, Pass& pass) {
    if constexpr (requires { typename Pass::Progress; }) {
        pass.template run<Points, Single>(batch);
    } else {
        const std::size_t stride = Single ? 1 : hn::Lanes(Floats{});
        for (std::size_t position = 0; position < batch.lane_count; position += stride) {
            if constexpr (!requires { Pass::reads_little; })
                prefetch_ahead<Points>(batch, position);
            pass(contacts_at<Points, Single>(batch, position));
        }
    }
}

// Contacts that share bodies go singly, and gain nothing from vectors. So only the plainest
// target has the code for them, and with one lane that is the code for all.
#if HWY_TARGET == HWY_STATIC_TARGET
inline constexpr bool has_code_for_singles = hn::MaxLanes(Floats{}) > 1;
#else
inline constexpr bool has_code_for_singles = false;
#endif

template <class Pass>
HWY_INLINE void run(const Batch& batch, Pass&& pass) {
    const bool one_point = batch.kind.point_count == 1;
    if constexpr (has_code_for_singles) {
        if (batch.shares_bodies)
            return one_point ? run_lanes<1, true>(batch, pass) : run_lanes<2, true>(batch, pass);
    }
    return one_point ? run_lanes<1, false>(batch, pass) : run_lanes<2, false>(batch, pass);
}

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
