#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <thud/scene.hpp>

// Pixels here are 0x..RRGGBB, as a `Canvas` has them.
namespace thud::command {

/// How often each colour has been seen. Colours that share their top six bits count as one.
class ColorCounts {
public:
    ColorCounts();

    void add(std::span<const std::uint32_t> pixels);

    /// At most `most` colours that stand well for all. Those of large flat areas are exact.
    [[nodiscard]] std::vector<Color> representatives(std::size_t most) const;

private:
    struct Sums {
        std::uint64_t count = 0;
        std::uint64_t red = 0;
        std::uint64_t green = 0;
        std::uint64_t blue = 0;
    };

    std::vector<Sums> cells_;
};

/// From 1 to 256 colours, and the nearest of them to any pixel. It does not dither, so a colour has
/// one index in every frame: nothing shimmers, and what stands still costs no bytes.
class ColorTable {
public:
    explicit ColorTable(std::vector<Color> colors);

    [[nodiscard]] std::span<const Color> colors() const { return colors_; }
    [[nodiscard]] std::vector<std::uint8_t> indices_of(std::span<const std::uint32_t> pixels);

private:
    std::vector<Color> colors_;
    /// By cell; negative until it is first needed.
    std::vector<std::int16_t> nearest_;
};

}  // namespace thud::command
