#include "model/body_checks.hpp"

#include <algorithm>
#include <limits>

#include <thud/error.hpp>

#include "model/body_fields.hpp"
#include "support/checks.hpp"
#include "support/counts.hpp"

namespace thud {
namespace detail {
namespace {

std::string name_of(Motion motion) {
    if (motion == Motion::dynamic) return "dynamic";
    return motion == Motion::kinematic ? "kinematic" : "fixed (static)";
}

void check_part(const BodyPart& part) {
    if (std::ranges::any_of(part.name, [](unsigned char letter) { return letter < ' '; })) {
        throw Error("a part's name must not hold a control character");
    }
    if (part.shape.is_empty()) throw Error("the part '" + part.name + "' needs a shape");
    const auto check = [](std::string_view field, std::optional<float> value, float min,
                          float max) {
        if (value) check_range(field, *value, min, max);
    };
    if (part.density != 0.0F)
        check("a part's density, unless it is 0,", part.density, limits::min_density,
              limits::max_density);
    check("a part's friction", part.friction, 0, limits::coefficient);
    check("a part's restitution", part.restitution, 0, 1);
    check("a part's surface_speed", part.surface_speed, -limits::speed, limits::speed);
    check("a part's rolling_resistance", part.rolling_resistance, 0, limits::coefficient);
}

void check_parts(const std::vector<BodyPart>& parts) {
    check_count(parts.size(), limits::body_parts, "parts of a body");
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        check_part(*part);
        if (!part->name.empty() &&
            std::ranges::find(parts.begin(), part, part->name, &BodyPart::name) != part) {
            throw Error("the body has two parts named '" + part->name + "'");
        }
    }
}

void check_given_mass(const BodyDef& def) {
    if (def.mass) check_range("mass", *def.mass, limits::min_mass, limits::max_mass);
    if (def.center_of_mass) check_point("center_of_mass", *def.center_of_mass);
    if (!def.inertia) return;
    check_range("inertia", *def.inertia, std::numeric_limits<float>::min(),
                std::numeric_limits<float>::max());
    if (def.motion != Motion::dynamic) return;
    BodyDef natural = def;
    natural.inertia.reset();
    const double inertia = mass_of(natural).inertia;
    check_range("inertia, for this shape and mass,", *def.inertia, inertia / limits::inertia_factor,
                inertia * limits::inertia_factor);
}

void check_force_field(const ForceField& field) {
    check_within("a field's flow", field.flow, limits::speed);
    check_range("a field's drag", field.drag, 0, limits::max_density);
    check_range("a field's density", field.density, 0, limits::max_density);
    check_range("a field's pull", field.pull, -limits::acceleration, limits::acceleration);
    check_range("a field's pull_radius", field.pull_radius, 0, limits::coordinate);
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
    check_parts(def.parts);
    check_given_mass(def);
    if (!def.field) return;
    if (!def.sensor) throw Error("a body with a field must be a sensor");
    check_force_field(*def.field);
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
