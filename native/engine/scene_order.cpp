#include "engine/scene_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace thud::native {
namespace {

// Counting costs more than it saves for fewer.
constexpr std::size_t min_items_to_count = 96;

// A radix sort, which skips the bits that all the keys share.
void sort_by_bodies(std::vector<Ranked>& items, std::vector<Ranked>& spare) {
    constexpr std::uint64_t digit_mask = 0xFF;
    std::uint64_t differing = 0;
    for (const Ranked& item : items) differing |= item.body_pair ^ items.front().body_pair;
    spare.resize(items.size());
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(digit_mask << shift);
        const auto digit_of = [&](const Ranked& item) {
            return static_cast<std::size_t>(item.body_pair >> shift & digit_mask);
        };
        std::array<std::uint32_t, digit_mask + 2> starts{};
        for (const Ranked& item : items) ++starts[digit_of(item) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const Ranked& item : items) spare[starts[digit_of(item)]++] = item;
        items.swap(spare);
    }
}

}  // namespace

void sort_by_scene(State& state, const CollidersAt& colliders_at) {
    std::vector<Ranked>& items = state.scratch.ranked;
    const auto comes_first = [&](const Ranked& first, const Ranked& second) {
        if (first.body_pair != second.body_pair) return first.body_pair < second.body_pair;
        return piece_order(state, colliders_at(first.place)) <
               piece_order(state, colliders_at(second.place));
    };
    if (items.size() < min_items_to_count)
        return std::sort(items.begin(), items.end(), comes_first);
    sort_by_bodies(items, state.scratch.spare_ranked);
    for (auto first = items.begin(); first != items.end();) {
        const auto end = std::find_if(first + 1, items.end(), [&](const Ranked& item) {
            return item.body_pair != first->body_pair;
        });
        if (end - first > 1) std::sort(first, end, comes_first);
        first = end;
    }
}

}  // namespace thud::native
