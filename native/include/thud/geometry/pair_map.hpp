#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <thud/geometry/proxy.hpp>

namespace thud {

/// Maps unordered pairs of different ids to numbers. It allocates only to grow.
class PairMap {
public:
    static constexpr std::uint32_t absent = 0xFFFFFFFF;

    [[nodiscard]] std::uint32_t find(IdPair pair) const {
        return slots_[slot_for(key_of(pair))].value;
    }

    /// Where `find` will look first, to prefetch.
    [[nodiscard]] const void* home_address(IdPair pair) const {
        return &slots_[home_of(key_of(pair))];
    }

    /// The pair must be absent.
    void insert(IdPair pair, std::uint32_t value);
    /// The pair must be present.
    void erase(IdPair pair);
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    /// Key zero would pair id 0 with itself, so it marks a free slot.
    struct Slot {
        /// In halves, or padding would make a slot a third larger.
        std::array<std::uint32_t, 2> key_halves{};
        std::uint32_t value = absent;

        [[nodiscard]] std::uint64_t key() const { return std::bit_cast<std::uint64_t>(key_halves); }
    };

    [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
        return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15ULL >> shift_);
    }

    /// The slot that holds `key`, or the free one where it would go.
    [[nodiscard]] std::size_t slot_for(std::uint64_t key) const {
        std::size_t slot = home_of(key);
        while (slots_[slot].key() != key && slots_[slot].key() != 0) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    unsigned shift_ = 60;
    std::size_t size_ = 0;
};

}  // namespace thud
