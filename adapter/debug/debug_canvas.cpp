#include <array>

#include <thud/debug_draw.hpp>
#include <thud/math.hpp>

namespace thud {

Color color_of(DebugPart part) {
    constexpr auto colors = std::to_array<Color>({{0, 200, 60},
                                                  {30, 90, 255},
                                                  {190, 60, 255},
                                                  {255, 255, 255},
                                                  {255, 210, 0},
                                                  {255, 30, 30},
                                                  {0, 220, 220}});
    return colors.at(static_cast<std::size_t>(part));
}

void DebugCanvas::polygon(std::span<const Vec2> corners, DebugPart part) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()], part);
    }
}

void DebugCanvas::circle(Vec2 center, float radius, DebugPart part) {
    // This many chords stay within a fifth of a pixel of the arc.
    const int chords = 12 + static_cast<int>(5 * std::sqrt(radius));
    Vec2 from = center + Vec2{radius, 0};
    for (int i = 1; i <= chords; ++i) {
        const Vec2 to = center + rotate(degrees(360.0 * i / chords).rotation(), {radius, 0});
        line(from, to, part);
        from = to;
    }
}

}  // namespace thud
