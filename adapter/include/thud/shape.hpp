#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include <thud/geometry/affine.hpp>
#include <thud/geometry/convex.hpp>
#include <thud/math.hpp>

namespace thud {

struct Capsule;
struct Circle;
struct Rect;
struct RotatedRect;
struct Segment;

namespace detail {

class Geometry;
struct ShapeAccess;

/// The shapes that are small enough to need no allocation.
struct Primitive {
    enum class Kind : std::uint8_t { none, circle, capsule, box };

    /// A circle's or box's centre, or a capsule's first end.
    Vec2 first{};
    /// A box's half size, or a capsule's second end.
    Vec2 second{};
    /// A box's turn, or a capsule's direction.
    Rotation rotation{};
    float radius = 0;
    Kind kind = Kind::none;
};

}  // namespace detail

/// What a body collides with, in pixels from the body's position. A shape never changes and is
/// cheap to copy. Each function that makes one throws `Error` for a number that is not finite or
/// is beyond `limits`.
class Shape {
public:
    /// No shape: a body that has it moves but meets nothing.
    Shape() = default;

    /// The shapes of <thud/geometry/simple_shapes.hpp>, with their positions as offsets.
    // NOLINTBEGIN(*-explicit-*): each is a shape already
    Shape(const Segment& segment);
    Shape(const Circle& circle);
    Shape(const Capsule& capsule);
    Shape(const Rect& rect);
    Shape(const RotatedRect& rect);
    // NOLINTEND(*-explicit-*)

    [[nodiscard]] static Shape point(Vec2 at = {});
    [[nodiscard]] static Shape segment(Vec2 a, Vec2 b);
    /// Centred on the origin.
    [[nodiscard]] static Shape circle(float radius);
    /// Centred on the origin; `size` is the full width and height.
    [[nodiscard]] static Shape box(Vec2 size);
    /// Every point within `radius` of the segment from `a` to `b`.
    [[nodiscard]] static Shape capsule(Vec2 a, Vec2 b, float radius);
    /// A convex or concave outline in either winding. Repeated and collinear points are dropped.
    /// Throws if the outline has no area or crosses itself.
    [[nodiscard]] static Shape polygon(std::span<const Vec2> points);
    [[nodiscard]] static Shape polygon(std::initializer_list<Vec2> points);
    /// Whatever lies inside an odd number of `rings`: islands, holes in them, islands in those.
    /// Rings have either winding and may touch. Throws if two edges cross or there is no area.
    [[nodiscard]] static Shape polygon_with_holes(std::span<const std::vector<Vec2>> rings);
    [[nodiscard]] static Shape polygon_with_holes(std::initializer_list<std::vector<Vec2>> rings);
    /// A line through the points, solid from both sides. A closed one is hollow.
    [[nodiscard]] static Shape chain(std::span<const Vec2> points, bool closed = false);
    [[nodiscard]] static Shape chain(std::initializer_list<Vec2> points, bool closed = false);
    /// Shapes of any kinds as one. Where parts overlap, area and mass count twice.
    [[nodiscard]] static Shape compound(std::span<const Shape> parts);
    [[nodiscard]] static Shape compound(std::initializer_list<Shape> parts);

    /// Moved so that the origin lies at this fraction of its size, from its lowest x and y:
    /// `{0, 0}` is the top-left corner on a screen whose y points down.
    [[nodiscard]] Shape anchored(Vec2 anchor) const;
    [[nodiscard]] Shape moved(Vec2 offset) const;
    /// Turned about the origin.
    [[nodiscard]] Shape rotated(Angle angle) const;
    /// Scaled about the origin; a negative factor mirrors, and zero throws. Circles and capsules
    /// stay round: their centres move exactly, and their radius takes the larger factor.
    [[nodiscard]] Shape scaled(Vec2 scale) const;
    /// Any of the above at once, and shear. Throws if `map` flattens the shape.
    [[nodiscard]] Shape transformed(const Affine& map) const;

    /// Whether it is no shape at all, as `Shape{}` is.
    [[nodiscard]] bool is_empty() const;
    /// Tight, when placed at `pose`. For an empty shape, the point at the pose's position.
    [[nodiscard]] Bounds bounds(const Pose& pose = {}) const;
    /// What an anchor is a fraction of: the bounds, or the whole image of a mask or its outline.
    [[nodiscard]] Bounds frame() const;
    /// In square pixels; zero for points and segments.
    [[nodiscard]] float area() const;
    /// Convex pieces that together make the shape exactly, for drawing or measuring.
    [[nodiscard]] std::vector<Convex> pieces() const;

private:
    friend struct detail::ShapeAccess;

    detail::Primitive primitive_;
    std::shared_ptr<const detail::Geometry> geometry_;
};

}  // namespace thud
