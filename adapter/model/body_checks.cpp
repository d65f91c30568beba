#include "model/body_checks.hpp"

#include <thud/error.hpp>

#include "support/checks.hpp"

namespace thud {
namespace detail {
namespace {

std::string name_of(Motion motion) {
    if (motion == Motion::dynamic) return "dynamic";
    return motion == Motion::kinematic ? "kinematic" : "fixed (static)";
}

}  // namespace

void check_material(const Material& material, Motion motion) {
    if (motion == Motion::dynamic) {
        check_range("a dynamic body's density", material.density, limits::min_density,
                    limits::max_density);
    }
    check_range("density", material.density, 0, limits::max_density);
    check_range("friction", material.friction, 0, limits::coefficient);
    check_range("restitution", material.restitution, 0, 1);
    check_range("linear_damping", material.linear_damping, 0, limits::coefficient);
    check_range("angular_damping", material.angular_damping, 0, limits::coefficient);
    check_range("gravity_scale", material.gravity_scale, -limits::coefficient, limits::coefficient);
}

void check_velocity(const Velocity& velocity) {
    check_within("velocity", velocity.linear, limits::speed);
    check_range("spin (in radians a second)", velocity.angular, -limits::spin, limits::spin);
}

void check_motion(std::string_view action, Motion actual, Motion wanted) {
    if (actual == wanted) return;
    throw Error(std::string(action) + " needs a body whose motion is " + name_of(wanted) +
                ", but this one is " + name_of(actual));
}

}  // namespace detail

void validate(const BodyDef& def) {
    detail::check_point("position", def.position);
    detail::check_finite("angle", def.angle.degrees());
    detail::check_velocity({def.velocity, def.spin.radians()});
    detail::check_material(detail::material_of(def), def.motion);
    if (def.motion != Motion::fixed) return;

    constexpr std::string_view at_rest = "zero for a fixed (static) body";
    if (def.velocity != Vec2{}) detail::refuse("velocity", at_rest, def.velocity);
    if (def.spin != Angle{}) detail::refuse("spin", at_rest, def.spin.degrees());
}

}  // namespace thud
