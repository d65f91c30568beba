#include "color_table.hpp"

#include <algorithm>
#include <utility>

namespace thud::command {
namespace {

constexpr std::size_t cell_count = 1U << 18U;

Color color_of(std::uint32_t pixel) {
    return {static_cast<std::uint8_t>(pixel >> 16U), static_cast<std::uint8_t>(pixel >> 8U),
            static_cast<std::uint8_t>(pixel)};
}

std::size_t cell_of(Color color) {
    return (color.red / 4U * 64 + color.green / 4U) * 64 + color.blue / 4U;
}

/// Squared, and weighted roughly as the eye weighs the channels.
std::uint64_t distance(Color a, Color b) {
    const int red = a.red - b.red;
    const int green = a.green - b.green;
    const int blue = a.blue - b.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

struct Candidate {
    Color color;
    std::uint64_t count;
    /// To the nearest colour chosen so far.
    std::uint64_t distance;

    [[nodiscard]] std::uint64_t error() const { return count * distance; }
};

}  // namespace

ColorCounts::ColorCounts() : cells_(cell_count) {}

void ColorCounts::add(std::span<const std::uint32_t> pixels) {
    for (const std::uint32_t pixel : pixels) {
        const Color color = color_of(pixel);
        Sums& sums = cells_[cell_of(color)];
        ++sums.count;
        sums.red += color.red;
        sums.green += color.green;
        sums.blue += color.blue;
    }
}

std::vector<Color> ColorCounts::representatives(std::size_t most) const {
    const std::uint64_t farthest = distance({0, 0, 0}, {255, 255, 255});
    std::vector<Candidate> candidates;
    for (const Sums& sums : cells_) {
        if (sums.count == 0) continue;
        const auto mean = [&](std::uint64_t sum) {
            return static_cast<std::uint8_t>((sum + sums.count / 2) / sums.count);
        };
        candidates.push_back(
            {{mean(sums.red), mean(sums.green), mean(sums.blue)}, sums.count, farthest});
    }

    // Each round takes the colour whose pixels are, in all, the worst served.
    std::vector<Color> chosen;
    while (chosen.size() < std::min(most, candidates.size())) {
        chosen.push_back(std::ranges::max_element(candidates, {}, &Candidate::error)->color);
        for (Candidate& each : candidates) {
            each.distance = std::min(each.distance, distance(each.color, chosen.back()));
        }
    }
    return chosen;
}

ColorTable::ColorTable(std::vector<Color> colors)
    : colors_(std::move(colors)), nearest_(cell_count, -1) {
    for (std::size_t i = 0; i < colors_.size(); ++i) {
        nearest_[cell_of(colors_[i])] = static_cast<std::int16_t>(i);
    }
}

std::vector<std::uint8_t> ColorTable::indices_of(std::span<const std::uint32_t> pixels) {
    std::vector<std::uint8_t> indices(pixels.size());
    std::ranges::transform(pixels, indices.begin(), [&](std::uint32_t pixel) {
        const Color color = color_of(pixel);
        std::int16_t& nearest = nearest_[cell_of(color)];
        if (nearest < 0) {
            const auto from_pixel = [&](Color other) { return distance(color, other); };
            nearest = static_cast<std::int16_t>(std::ranges::min_element(colors_, {}, from_pixel) -
                                                colors_.begin());
        }
        return static_cast<std::uint8_t>(nearest);
    });
    return indices;
}

}  // namespace thud::command
