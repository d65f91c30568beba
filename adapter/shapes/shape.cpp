#include <thud/shape.hpp>

#include "shapes/geometry.hpp"
#include "shapes/mass.hpp"
#include "shapes/primitive.hpp"
#include "support/checks.hpp"

namespace thud {

Shape Shape::anchored(Vec2 anchor) const {
    detail::check_point("anchor", anchor);
    const Bounds whole = frame();
    return moved(-(whole.min + multiply_each(whole.size(), anchor)));
}

Shape Shape::moved(Vec2 offset) const {
    detail::check_point("offset", offset);
    return transformed(Affine::moving(offset));
}

Shape Shape::rotated(Angle angle) const {
    return transformed(Affine::placing({{}, detail::checked_rotation("angle", angle)}));
}

Shape Shape::scaled(Vec2 scale) const {
    detail::check_point("scale", scale);
    if (scale.x == 0 || scale.y == 0) detail::refuse("scale", "other than zero", scale);
    return transformed(Affine::scaling(scale));
}

Shape Shape::transformed(const Affine& map) const {
    if (map == Affine{}) return *this;
    detail::check_point("the transform's x_axis", map.x_axis);
    detail::check_point("the transform's y_axis", map.y_axis);
    detail::check_point("the transform's origin", map.origin);
    if (determinant(map) == 0) detail::refuse("the transform's scale", "other than zero", 0.0);
    return geometry_ ? geometry_->transformed(map) : detail::transformed(primitive_, map);
}

bool Shape::is_empty() const {
    return !geometry_ && primitive_.kind == detail::Primitive::Kind::none;
}

Bounds Shape::bounds(const Pose& pose) const {
    return geometry_ ? geometry_->bounds(pose) : detail::bounds_of(primitive_, pose);
}

Bounds Shape::frame() const {
    return geometry_ ? geometry_->frame() : bounds();
}

float Shape::area() const {
    return geometry_ ? geometry_->area() : detail::area_of(detail::convex_of(primitive_).view());
}

std::vector<Convex> Shape::pieces() const {
    std::vector<Convex> all;
    detail::append_pieces(*this, detail::everywhere, all);
    return all;
}

void detail::append_pieces(const Shape& shape, const Bounds& region, std::vector<Convex>& pieces) {
    if (const Geometry* geometry = ShapeAccess::geometry(shape)) {
        geometry->append_pieces(region, pieces);
    } else if (!shape.is_empty()) {
        pieces.push_back(convex_of(ShapeAccess::primitive(shape)));
    }
}

MassProperties detail::mass_of(const Shape& shape) {
    if (const Geometry* geometry = ShapeAccess::geometry(shape)) return geometry->mass();
    return mass_of(convex_of(ShapeAccess::primitive(shape)).view());
}

}  // namespace thud
