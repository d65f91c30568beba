// The definitions of bodies and their parts.

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

/// Copies the fields that have one type in C and C++, in either direction.
template <class From, class To>
void copy_plain_body_fields(const From& from, To& to) {
    to.density = from.density;
    to.friction = from.friction;
    to.restitution = from.restitution;
    to.linear_damping = from.linear_damping;
    to.angular_damping = from.angular_damping;
    to.gravity_scale = from.gravity_scale;
    to.fixed_rotation = from.fixed_rotation;
    to.sensor = from.sensor;
    to.one_way = from.one_way;
    to.seamless = from.seamless;
    to.enabled = from.enabled;
    to.surface_speed = from.surface_speed;
    to.rolling_resistance = from.rolling_resistance;
    to.bumper_speed = from.bumper_speed;
    to.break_impulse = from.break_impulse;
    to.can_sleep = from.can_sleep;
}

std::optional<std::uint32_t> bits_if_set(std::int64_t bits, const char* name) {
    const auto value = if_set(bits, 0, 0xFFFFFFFF, name);
    return value ? std::optional{static_cast<std::uint32_t>(*value)} : std::nullopt;
}

/// Without its name and shape.
ThudBodyPart part_to_c(const BodyPart& part) {
    ThudBodyPart c{};
    c.version = struct_version;
    c.sensor = part.sensor;
    c.density = or_unset(part.density);
    c.friction = or_unset(part.friction);
    c.restitution = or_unset(part.restitution);
    c.surface_speed = or_unset(part.surface_speed);
    c.rolling_resistance = or_unset(part.rolling_resistance);
    c.category = part.category ? *part.category : THUD_UNSET_INT;
    c.mask = part.mask ? *part.mask : THUD_UNSET_INT;
    c.enabled = part.enabled;
    return c;
}

/// Without its shape and parts.
ThudBodyDef body_to_c(const BodyDef& def) {
    ThudBodyDef c{};
    copy_plain_body_fields(def, c);
    c.version = struct_version;
    c.motion = static_cast<std::int32_t>(def.motion);
    c.position = to_c(def.position);
    c.angle = to_c(def.angle);
    c.velocity = to_c(def.velocity);
    c.spin = to_c(def.spin);
    c.filter = to_c(def.filter);
    c.user = to_c(def.user);
    c.mass = or_unset(def.mass);
    c.center_of_mass = or_unset(def.center_of_mass);
    c.inertia = or_unset(def.inertia);
    const ForceField field = def.field.value_or(ForceField{});
    c.field = {to_c(field.flow), field.drag, field.density, field.pull, field.pull_radius, {}};
    return c;
}

}  // namespace

std::optional<std::int64_t> if_set(std::int64_t value, std::int64_t min, std::int64_t max,
                                   const char* name) {
    if (value == THUD_UNSET_INT) return std::nullopt;
    if (value >= min && value <= max) return value;
    throw Error(std::string(name) + " must be THUD_UNSET_INT or from " + std::to_string(min) +
                " to " + std::to_string(max) + ", but is " + std::to_string(value));
}

std::optional<ForceField> from_c(const ThudForceField& field) {
    const ForceField made{from_c(field.flow), field.drag, field.density, field.pull,
                          field.pull_radius};
    return made != ForceField{} ? std::optional{made} : std::nullopt;
}

BodyPart from_c(const ThudBodyPart* given) {
    const ThudBodyPart& c = definition(given, "the part", "thud_default_part");
    return {.name = c.name != nullptr ? c.name : "",
            .shape = from_c(c.shape),
            .sensor = c.sensor,
            .density = if_set(c.density),
            .friction = if_set(c.friction),
            .restitution = if_set(c.restitution),
            .surface_speed = if_set(c.surface_speed),
            .rolling_resistance = if_set(c.rolling_resistance),
            .category = bits_if_set(c.category, "the part's category"),
            .mask = bits_if_set(c.mask, "the part's mask"),
            .enabled = c.enabled};
}

BodyDef from_c(const ThudBodyDef* given) {
    const ThudBodyDef& c = definition(given, "the definition", "thud_default_body");
    BodyDef def{.motion = choice(c.motion, Motion::fixed, "motion"),
                .shape = from_c(c.shape),
                .position = from_c(c.position),
                .angle = degrees(c.angle),
                .velocity = from_c(c.velocity),
                .spin = degrees(c.spin),
                .filter = from_c(c.filter),
                .user = user_from_c(c.user),
                .mass = if_set(c.mass),
                .center_of_mass = if_set(c.center_of_mass),
                .inertia = if_set(c.inertia),
                .field = from_c(c.field)};
    copy_plain_body_fields(c, def);
    for (const ThudBodyPart& part : array(c.parts, c.part_count, "parts"))
        def.parts.push_back(from_c(&part));
    return def;
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudBodyPart thud_default_part() {
    return part_to_c({});
}

ThudBodyDef thud_default_body() {
    return body_to_c({});
}

ThudStatus thud_definition(ThudWorld world, ThudBody body, ThudBodyDef* def) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const BodyDef whole = owned.world.definition(live(owned.world, body));
        const auto named = [&](const BodyPart& part) {
            ThudBodyPart c = part_to_c(part);
            c.name = owned.lend(part.name);
            return c;
        };
        ThudBodyDef c = body_to_c(whole);
        owned.lend(function, whole.parts, named, &c.parts, &c.part_count);
        out(def) = c;
    });
}
