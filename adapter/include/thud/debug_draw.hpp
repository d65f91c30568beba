#pragma once

#include <cstdint>
#include <span>

#include <thud/color.hpp>
#include <thud/geometry/bounds.hpp>

namespace thud {

class World;

/// What a stroke of the debug drawing stands for.
enum class DebugPart : std::uint8_t { awake, asleep, kinematic, fixed, sensor, contact, joint };

/// The colour that the ready-made canvases use.
[[nodiscard]] Color color_of(DebugPart part);

/// Where `debug_draw` draws, in the world's coordinates. Only `line` is required; the other two
/// are drawn with it unless a toolkit has a better way.
class DebugCanvas {
public:
    virtual ~DebugCanvas() = default;

    virtual void line(Vec2 from, Vec2 to, DebugPart part) = 0;
    /// A closed outline. The corners last only for the call.
    virtual void polygon(std::span<const Vec2> corners, DebugPart part);
    virtual void circle(Vec2 center, float radius, DebugPart part);
};

/// What `debug_draw` draws.
struct DebugOptions {
    bool shapes = true;
    bool contacts = true;
    bool joints = true;
    /// The radius of the mark for a point, a contact or an anchor, in the world's pixels.
    float mark_size = 3;
};

/// Draws the enabled bodies, contacts and joints that reach into `view`, with bodies where their
/// sprites are drawn. Shapes outside it, or the parts of a tile map that are, cost nothing. The
/// canvas must not edit the world. Throws `Error` if `view` or `mark_size` is not finite.
void debug_draw(const World& world, DebugCanvas& canvas, const Bounds& view,
                const DebugOptions& options = {});

}  // namespace thud
