#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace thud {

/// Small numbers, a bit for each, which are quick to go through in order however few they are.
class IndexSet {
public:
    void insert(std::uint32_t index) {
        if (index / word_bits >= words_.size()) words_.resize(index / word_bits + 1);
        words_[index / word_bits] |= bit_of(index);
    }
    void erase(std::uint32_t index) {
        if (index / word_bits < words_.size()) words_[index / word_bits] &= ~bit_of(index);
    }
    [[nodiscard]] bool contains(std::uint32_t index) const {
        return index / word_bits < words_.size() &&
               (words_[index / word_bits] & bit_of(index)) != 0;
    }

    /// Calls `visit(index)` for each, lowest first. It may erase that one.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::uint32_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
                visit(word * word_bits + static_cast<std::uint32_t>(std::countr_zero(rest)));
            }
        }
    }

private:
    static constexpr std::uint32_t word_bits = 64;

    static constexpr std::uint64_t bit_of(std::uint32_t index) {
        return std::uint64_t{1} << index % word_bits;
    }

    std::vector<std::uint64_t> words_;
};

}  // namespace thud
