#pragma once

#include <cstdint>
#include <vector>

namespace thud::detail {

/// Which handles a table has given out, and which it will give next.
struct Slots {
    /// By index; odd for a slot whose owner lives.
    std::vector<std::uint32_t> generations{};
    /// The last is used first.
    std::vector<std::uint32_t> free{};

    [[nodiscard]] bool lives(std::uint32_t index) const {
        return index < generations.size() && generations[index] % 2 == 1;
    }
};

template <class Record>
Slots slots_of(const std::vector<Record>& records, const std::vector<std::uint32_t>& free) {
    Slots slots{.free = free};
    slots.generations.reserve(records.size());
    for (const Record& record : records) slots.generations.push_back(record.generation);
    return slots;
}

/// Leaves the living slots free and next in line, lowest first, each a generation short.
template <class Record>
void lay_out_slots(const Slots& slots, std::vector<Record>& records,
                   std::vector<std::uint32_t>& free) {
    records.resize(slots.generations.size());
    free = slots.free;
    for (auto index = static_cast<std::uint32_t>(records.size()); index-- > 0;) {
        records[index].generation = slots.generations[index] & ~1U;
        if (slots.lives(index)) free.push_back(index);
    }
}

}  // namespace thud::detail
