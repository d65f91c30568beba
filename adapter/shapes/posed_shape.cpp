#include <thud/pair_tests.hpp>

#include "support/checks.hpp"

// A simple shape is built round the origin and then posed, which keeps it exact far away. A side,
// length or radius below the least size counts as zero.
namespace thud {
namespace {

Shape round_shape(Vec2 along, float radius) {
    detail::check_point("the shape's length", along);
    detail::check_range("radius", radius, 0, limits::coordinate);
    if (radius >= limits::min_size) return Shape::capsule({}, along, radius);
    return length(along) >= limits::min_size ? Shape::segment({}, along) : Shape::point();
}

Shape rectangle_shape(Vec2 size) {
    detail::check_point("size", size);
    size = abs_each(size);
    if (std::min(size.x, size.y) >= limits::min_size) return Shape::box(size);
    const Vec2 side = size.x > size.y ? Vec2{size.x, 0} : Vec2{0, size.y};
    return round_shape(side, 0).moved(side * -0.5F);
}

Shape baked(const PosedShape& posed) {
    return posed.shape().transformed(Affine::placing(posed.pose()));
}

}  // namespace

void PosedShape::check_pose() const {
    detail::check_point("position", pose_.position);
    const Vec2 axis{pose_.rotation.cos, pose_.rotation.sin};
    const bool unit = std::abs(length_squared(axis) - 1) < 1e-3F;
    if (!unit) detail::refuse("rotation", "the cosine and sine of an angle", axis);
}

PosedShape::PosedShape(Shape shape, Vec2 position, Angle angle)
    : PosedShape(std::move(shape), Pose{position, detail::checked_rotation("angle", angle)}) {}

PosedShape::PosedShape(Vec2 point) : PosedShape(Shape::point(), Pose{point}) {}

PosedShape::PosedShape(const Segment& segment) : PosedShape(Capsule{segment.a, segment.b, 0}) {}

PosedShape::PosedShape(const Circle& circle)
    : PosedShape(round_shape({}, circle.radius), Pose{circle.center}) {}

PosedShape::PosedShape(const Capsule& capsule)
    : PosedShape(round_shape(capsule.b - capsule.a, capsule.radius), Pose{capsule.a}) {}

PosedShape::PosedShape(const Rect& rect)
    : PosedShape(RotatedRect{rect.position + rect.size * 0.5F, rect.size}) {}

PosedShape::PosedShape(const RotatedRect& rect)
    : PosedShape(rectangle_shape(rect.size), Pose{rect.center, rect.rotation}) {}

Shape::Shape(const Segment& segment) : Shape(baked(segment)) {}
Shape::Shape(const Circle& circle) : Shape(baked(circle)) {}
Shape::Shape(const Capsule& capsule) : Shape(baked(capsule)) {}
Shape::Shape(const Rect& rect) : Shape(baked(rect)) {}
Shape::Shape(const RotatedRect& rect) : Shape(baked(rect)) {}

}  // namespace thud
