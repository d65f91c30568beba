#include "model/body_checks.hpp"

#include <thud/error.hpp>

#include "model/body_fields.hpp"
#include "support/checks.hpp"

namespace thud {
namespace detail {
namespace {

std::string name_of(Motion motion) {
    if (motion == Motion::dynamic) return "dynamic";
    return motion == Motion::kinematic ? "kinematic" : "fixed (static)";
}

}  // namespace

void check_fields(const BodyDef& def) {
    if (def.motion == Motion::dynamic) {
        check_range("a dynamic body's density", def.density, limits::min_density,
                    limits::max_density);
    }
    for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (std::is_same_v<typename Field::Value, float>) {
            check_range(field.name, field.in_def(def), field.range.min, field.range.max);
        }
    });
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
    detail::check_fields(def);
    if (def.motion != Motion::fixed) return;

    constexpr std::string_view at_rest = "zero for a fixed (static) body";
    if (def.velocity != Vec2{}) detail::refuse("velocity", at_rest, def.velocity);
    if (def.spin != Angle{}) detail::refuse("spin", at_rest, def.spin.degrees());
}

}  // namespace thud
