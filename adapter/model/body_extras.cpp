#include "model/body_extras.hpp"

#include <algorithm>
#include <vector>

#include "model/body_fields.hpp"
#include "shapes/mass.hpp"

namespace thud {

Shape whole_shape(const BodyDef& def) {
    if (def.parts.empty()) return def.shape;
    std::vector<Shape> shapes{def.shape};
    for (const BodyPart& part : def.parts) {
        if (detail::is_solid(part)) shapes.push_back(part.shape);
    }
    return Shape::compound(shapes);
}

namespace detail {
namespace {

MassProperties at_density(const MassProperties& unit, float density) {
    return {unit.mass * density, unit.center, unit.inertia * density};
}

MassProperties mass_of_shapes(const BodyDef& def) {
    std::vector<MassProperties> masses;
    const auto add = [&](const Shape& shape, float density) {
        if (!shape.is_empty() && density > 0) masses.push_back(at_density(mass_of(shape), density));
    };
    add(def.shape, def.density);
    for (const BodyPart& part : def.parts) {
        if (is_solid(part)) add(part.shape, part.density.value_or(def.density));
    }
    if (masses.size() > 1) return combined(masses);
    // A dynamic body needs some mass, even if no part gives it any.
    return masses.empty() ? at_density(mass_of(whole_shape(def)), def.density) : masses.front();
}

bool sets_extras(const BodyDef& def) {
    static const BodyDef plain;
    bool any = false;
    for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (std::is_same_v<typename Field::Value, std::vector<BodyPart>>) {
            any = any || !def.parts.empty();
        } else if constexpr (Field::is_extra) {
            any = any || field.in_def(def) != field.in_def(plain);
        }
    });
    return any;
}

}  // namespace

MassProperties mass_of(const BodyDef& def) {
    MassProperties mass = mass_of_shapes(def);
    if (def.mass) {
        // A body that is not dynamic may have no density.
        const MassProperties given = mass.mass > 0 ? mass : mass_of(whole_shape(def));
        mass = {*def.mass, given.center, given.inertia / given.mass * *def.mass};
    }
    return {mass.mass, def.center_of_mass.value_or(mass.center),
            def.inertia.value_or(mass.inertia)};
}

bool has_surfaces(const BodyDef& def) {
    const auto has_own = [](const BodyPart& part) {
        return !part.sensor &&
               (part.friction || part.restitution || part.surface_speed || part.rolling_resistance);
    };
    return def.surface_speed != 0 || def.rolling_resistance > 0 ||
           std::ranges::any_of(def.parts, has_own);
}

bool has_part_filters(const BodyDef& def) {
    return std::ranges::any_of(def.parts, [](const BodyPart& part) {
        return is_solid(part) && (part.category || part.mask);
    });
}

std::shared_ptr<const BodyExtras> extras_of(const BodyDef& def) {
    if (!sets_extras(def)) return nullptr;
    auto extras = std::make_shared<BodyExtras>();
    extras->def = def;
    if (def.parts.empty()) {
        // A second owner would have a tile grid copied at its next edit.
        extras->def.shape = {};
    } else {
        extras->whole = whole_shape(def);
    }
    if (!def.parts.empty() || def.mass || def.center_of_mass || def.inertia)
        extras->mass = mass_of(def);
    extras->has_part_filters = has_part_filters(def);
    extras->has_surfaces = has_surfaces(def);
    extras->has_watched_parts = std::ranges::any_of(
        def.parts, [](const BodyPart& part) { return part.sensor || !part.name.empty(); });
    return extras;
}

}  // namespace detail
}  // namespace thud
