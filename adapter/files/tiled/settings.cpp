#include "settings.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "../value.hpp"

namespace thud::files::tiled {
namespace {

/// So that `oneWay`, `one_way` and `One-Way` are one name.
std::string squeezed(std::string_view name) {
    std::string result = folded(name);
    std::erase_if(result, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return result;
}

std::optional<Motion> motion_named(std::string_view name) {
    const std::string word = squeezed(name);
    if (word == "static") return Motion::fixed;
    if (word == "kinematic") return Motion::kinematic;
    if (word == "dynamic") return Motion::dynamic;
    return std::nullopt;
}

[[noreturn]] void expected(const MapProperty& property, const std::string& wanted) {
    throw Error(property.origin + ": " + property.name + " must be " + wanted + ", not " +
                shown(property.text));
}

void read(const MapProperty& property, std::optional<Motion>& value) {
    value = motion_named(property.text);
    if (!value) expected(property, "static, kinematic or dynamic");
}

void read(const MapProperty& property, std::optional<bool>& value) {
    value = to_flag(property.text);
    if (!value) expected(property, "true or false");
}

void read(const MapProperty& property, std::optional<float>& value) {
    constexpr double most = std::numeric_limits<float>::max();
    const std::optional<double> number = to_number(property.text);
    if (!number) expected(property, "a number such as 0.5");
    value = static_cast<float>(std::clamp(*number, -most, most));
}

/// Tiled's integers are signed, so -1 is how a mask of all bits is typed.
template <class Integer>
void read(const MapProperty& property, std::optional<Integer>& value) {
    constexpr std::int64_t min = std::numeric_limits<std::int32_t>::min();
    constexpr std::int64_t max = std::numeric_limits<Integer>::max();
    const std::optional<std::int64_t> number = to_whole(property.text, min, max);
    if (!number) expected(property, whole_range(min, max));
    value = static_cast<Integer>(*number);
}

struct Setting {
    std::string_view name;
    /// What other engines' importers call it.
    std::string_view alias;
    void (*read)(const MapProperty&, BodySettings&);
    void (*inherit)(BodySettings&, const BodySettings&);
};

template <auto Field>
constexpr Setting setting(std::string_view name, std::string_view alias = {}) {
    return {name, alias.empty() ? name : alias,
            [](const MapProperty& property, BodySettings& into) { read(property, into.*Field); },
            [](BodySettings& top, const BodySettings& base) {
                if (!(top.*Field)) top.*Field = base.*Field;
            }};
}

constexpr std::array all_settings{
    setting<&BodySettings::motion>("motion", "body_type"),
    setting<&BodySettings::solid>("solid", "collides"),
    setting<&BodySettings::density>("density"),
    setting<&BodySettings::friction>("friction"),
    setting<&BodySettings::restitution>("restitution"),
    setting<&BodySettings::linear_damping>("linear_damping"),
    setting<&BodySettings::angular_damping>("angular_damping"),
    setting<&BodySettings::gravity_scale>("gravity_scale"),
    setting<&BodySettings::fixed_rotation>("fixed_rotation"),
    setting<&BodySettings::sensor>("sensor", "is_sensor"),
    setting<&BodySettings::one_way>("one_way"),
    setting<&BodySettings::enabled>("enabled"),
    setting<&BodySettings::group>("group"),
    setting<&BodySettings::category>("category"),
    setting<&BodySettings::mask>("mask"),
};

const Setting* setting_named(std::string_view squeezed_name) {
    static const auto by_name = [] {
        std::map<std::string, const Setting*, std::less<>> names;
        for (const Setting& each : all_settings) {
            names[squeezed(each.name)] = names[squeezed(each.alias)] = &each;
        }
        return names;
    }();
    const auto match = by_name.find(squeezed_name);
    return match == by_name.end() ? nullptr : match->second;
}

void check(const BodySettings& settings, const MapProperty& property) {
    try {
        validate(def_of(settings));
    } catch (const Error& error) {
        throw Error(property.origin + ": " + error.what());
    }
}

}  // namespace

std::vector<std::string> setting_names() {
    return names_of(all_settings);
}

BodySettings read_settings(const MapProperties& properties, std::string_view prefix) {
    const std::string lead = squeezed(prefix);
    BodySettings settings;
    BodySettings nested;
    for (const MapProperty* property : properties.all()) {
        std::string name = squeezed(property->name);
        if (!name.starts_with(lead)) continue;
        name.erase(0, lead.size());
        if (name == "body" || name == "physics") {
            nested = over(read_settings(property->members, {}), nested);
        } else if (const Setting* known = setting_named(name)) {
            known->read(*property, settings);
            check(settings, *property);
        }
    }
    return over(settings, nested);
}

BodySettings over(BodySettings top, const BodySettings& base) {
    for (const Setting& each : all_settings) each.inherit(top, base);
    return top;
}

BodySettings class_settings(const Map& map, std::string_view class_name) {
    if (class_name.empty()) return {};
    BodySettings by_name{.motion = motion_named(class_name)};
    const std::string name = squeezed(class_name);
    if (name == "solid") by_name.solid = true;
    if (name == "sensor") by_name.sensor = true;
    if (name == "oneway") by_name.one_way = true;
    const auto given = map.classes.find(class_name);
    return given == map.classes.end() ? by_name : over(given->second.settings, by_name);
}

BodySettings settings_of(const Map& map, const Traits& traits) {
    return over(traits.settings, class_settings(map, traits.class_name));
}

BodySettings tile_settings(const Map& map, const Layer& layer, const TileUse& tile,
                           std::string_view class_name) {
    const BodySettings base = over(settings_of(map, tile.tileset->traits), layer.traits.settings);
    return over(tile.entry->traits.settings, over(class_settings(map, class_name), base));
}

MapProperties properties_of(const Map& map, const Traits& traits) {
    const auto given = map.classes.find(traits.class_name);
    if (given == map.classes.end()) return traits.properties;
    return traits.properties.over(given->second.properties);
}

bool fills_its_box(const BodySettings& settings) {
    return settings.solid.value_or(settings.motion || settings.sensor == true ||
                                   settings.one_way == true);
}

bool moves(const BodySettings& settings) {
    return settings.motion.value_or(Motion::fixed) != Motion::fixed;
}

BodyDef def_of(const BodySettings& settings) {
    BodyDef def{.motion = settings.motion.value_or(Motion::fixed), .seamless = true};
    const auto take = [](auto& field, const auto& setting) { field = setting.value_or(field); };
    take(def.density, settings.density);
    take(def.friction, settings.friction);
    take(def.restitution, settings.restitution);
    take(def.linear_damping, settings.linear_damping);
    take(def.angular_damping, settings.angular_damping);
    take(def.gravity_scale, settings.gravity_scale);
    take(def.fixed_rotation, settings.fixed_rotation);
    take(def.sensor, settings.sensor);
    take(def.one_way, settings.one_way);
    take(def.enabled, settings.enabled);
    take(def.filter.group, settings.group);
    take(def.filter.category, settings.category);
    take(def.filter.mask, settings.mask);
    return def;
}

}  // namespace thud::files::tiled
