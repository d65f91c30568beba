#include <thud/geometry/pair_map.hpp>

#include <utility>

namespace thud {

void PairMap::insert(IdPair pair, std::uint32_t value) {
    if (8 * (size_ + 1) > 5 * slots_.size()) {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        --shift_;
        for (const Slot& slot : old) {
            if (slot.key() != 0) slots_[slot_for(slot.key())] = slot;
        }
    }
    const std::uint64_t key = key_of(pair);
    slots_[slot_for(key)] = {std::bit_cast<decltype(Slot::key_halves)>(key), value};
    ++size_;
}

// Closes the hole by moving later entries back, so that no tombstones build up.
void PairMap::erase(IdPair pair) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t hole = slot_for(key_of(pair));
    for (std::size_t slot = (hole + 1) & mask; slots_[slot].key() != 0; slot = (slot + 1) & mask) {
        const std::size_t from_home = (slot - home_of(slots_[slot].key())) & mask;
        if (from_home >= ((slot - hole) & mask)) {
            slots_[hole] = slots_[slot];
            hole = slot;
        }
    }
    slots_[hole] = {};
    --size_;
}

}  // namespace thud
