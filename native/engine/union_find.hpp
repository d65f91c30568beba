#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace thud::native {

/// Sets of slots. A set's root is its lowest slot, so it does not depend on the order of joining.
class UnionFind {
public:
    void reset(std::uint32_t count) {
        parent_.resize(count);
        std::iota(parent_.begin(), parent_.end(), 0U);
    }

    std::uint32_t root_of(std::uint32_t slot) {
        while (parent_[slot] != slot) {
            parent_[slot] = parent_[parent_[slot]];
            slot = parent_[slot];
        }
        return slot;
    }

    void join(std::uint32_t slot_a, std::uint32_t slot_b) {
        const std::uint32_t a = root_of(slot_a);
        const std::uint32_t b = root_of(slot_b);
        parent_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parent_;
};

}  // namespace thud::native
