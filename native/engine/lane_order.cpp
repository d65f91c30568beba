#include "engine/lane_order.hpp"

#include <utility>

namespace thud::native {
namespace {

std::uint32_t second_slot(const LaneSet& set, std::uint32_t position) {
    return set.blocks[position / block_lanes].slot_b[position % block_lanes].slot();
}

void swap_lanes(State& state, LaneSet& set, std::uint32_t first, std::uint32_t second) {
    ContactBlock& a = set.blocks[first / block_lanes];
    ContactBlock& b = set.blocks[second / block_lanes];
    const auto exchange = [&](auto& of_a, auto& of_b) {
        std::swap(of_a[first % block_lanes], of_b[second % block_lanes]);
    };
    for (std::size_t which = 0; which < field_count; ++which) {
        exchange(a.fields[which], b.fields[which]);
    }
    exchange(a.slot_a, b.slot_a);
    exchange(a.slot_b, b.slot_b);
    exchange(a.contact, b.contact);
    exchange(a.colliders, b.colliders);
    state.contacts[a.contact[first % block_lanes]].lane.position = first;
    state.contacts[b.contact[second % block_lanes]].lane.position = second;
}

// From `low` on, brings those with a slot below `limit` to the front. Returns where the rest begin.
std::uint32_t partition_lanes(State& state, LaneSet& set, std::uint32_t low, std::uint32_t limit) {
    for (std::uint32_t high = set.end;;) {
        while (low < high && second_slot(set, low) < limit) ++low;
        while (low < high && second_slot(set, high - 1) >= limit) --high;
        if (low == high) return low;
        swap_lanes(state, set, low++, --high);
    }
}

}  // namespace

void group_lanes_by_slot(State& state, std::uint32_t parts) {
    for (std::size_t color = 0; color < ContactLanes::overflow_color; ++color) {
        // Islands at finer levels are too small to matter.
        for (const LaneKind kind : {LaneKind{1}, LaneKind{2}}) {
            std::uint32_t start = 0;
            for (std::uint64_t part = 1; part < parts; ++part) {
                const auto limit =
                    static_cast<std::uint32_t>(state.solver_bodies.size() * part / parts);
                start = partition_lanes(state, state.lanes.set(color, kind), start, limit);
            }
        }
    }
}

}  // namespace thud::native
