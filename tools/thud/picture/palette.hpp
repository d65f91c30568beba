#pragma once

#include <array>
#include <cstdint>

#include <thud/scene.hpp>

namespace thud::command::palette {

inline constexpr Color paper{247, 246, 242};
inline constexpr Color grid{231, 229, 222};
inline constexpr Color grid_label{140, 138, 130};
inline constexpr Color ink{36, 42, 54};
inline constexpr Color contact{222, 45, 60};
inline constexpr Color error{170, 30, 42};
inline constexpr Color hole{20, 100, 230};
inline constexpr Color joint{20, 96, 110};
inline constexpr Color fixed{112, 122, 138};
inline constexpr Color kinematic{150, 125, 205};
/// Shapes over a map's art.
inline constexpr Color map_solid{255, 40, 170};
inline constexpr Color map_one_way{255, 220, 0};
inline constexpr Color map_moving{30, 230, 90};
inline constexpr Color map_sensor{0, 190, 255};
/// Taken in turn by dynamic bodies that have no colour.
inline constexpr auto dynamic = std::to_array<Color>(
    {{240, 170, 80}, {96, 168, 220}, {120, 192, 132}, {238, 134, 112}, {240, 208, 100}});

constexpr Color with_alpha(Color color, std::uint8_t alpha) {
    color.alpha = alpha;
    return color;
}

/// `color` with `percent` of `other` stirred in. It keeps its alpha.
constexpr Color mixed(Color color, Color other, int percent) {
    const auto mix = [percent](int from, int to) {
        return static_cast<std::uint8_t>(from + (to - from) * percent / 100);
    };
    return {mix(color.red, other.red), mix(color.green, other.green), mix(color.blue, other.blue),
            color.alpha};
}

}  // namespace thud::command::palette
