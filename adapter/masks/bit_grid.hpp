#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace thud::detail {

/// The columns or rows from `begin` up to, but not including, `end`.
struct PixelRange {
    int begin = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - begin; }
    [[nodiscard]] bool empty() const { return end <= begin; }

    friend bool operator==(PixelRange, PixelRange) = default;
};

[[nodiscard]] inline PixelRange common(PixelRange a, PixelRange b) {
    return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

struct PixelBlock {
    PixelRange columns{};
    PixelRange rows{};

    [[nodiscard]] bool empty() const { return columns.empty() || rows.empty(); }
};

/// One bit for each pixel. Everything outside it reads as clear.
class BitGrid {
public:
    using Word = std::uint64_t;
    static constexpr int word_bits = 64;

    BitGrid(int width, int height)
        : width_(width),
          height_(height),
          row_words_((width + word_bits - 1) / word_bits),
          words_(static_cast<std::size_t>(row_words_) * static_cast<std::size_t>(height)) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    /// The pixel must be inside.
    void set(int x, int y) { words_[y * row_words_ + x / word_bits] |= Word{1} << (x % word_bits); }

    [[nodiscard]] bool at(int x, int y) const { return (word_at(x, y) & 1U) != 0; }

    /// The 64 pixels of row `y` that start at `x`, which is the lowest bit.
    [[nodiscard]] Word word_at(int x, int y) const {
        if (y < 0 || y >= height_) return 0;
        // Unlike division, these round a negative `x` down.
        const int index = x >> 6;
        const int shift = x & (word_bits - 1);
        const Word low = stored(index, y) >> shift;
        return shift == 0 ? low : low | stored(index + 1, y) << (word_bits - shift);
    }

    /// A word whose lowest `count` bits are set, or all of them.
    [[nodiscard]] static Word first_bits(int count) {
        return count >= word_bits ? ~Word{0} : (Word{1} << count) - 1;
    }

private:
    [[nodiscard]] Word stored(int index, int y) const {
        return index >= 0 && index < row_words_ ? words_[y * row_words_ + index] : 0;
    }

    int width_;
    int height_;
    int row_words_;
    std::vector<Word> words_;
};

}  // namespace thud::detail
