#include "settings.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>
#include <utility>

#include <thud/detail/names.hpp>

#include "../value.hpp"
#include "model/body_fields.hpp"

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
    throw Error(property.name + " must be " + wanted + ", not " + shown(property.text));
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
    void (*read)(const MapProperty&, BodySettings&);
    void (*inherit)(BodySettings&, const BodySettings&);
    /// Whether it is an amount or a set of bits, for which a place in a list cannot stand.
    bool measures;
};

template <class Path>
Setting setting(std::string_view name, Path /*path*/) {
    using Value = std::remove_cvref_t<decltype(*Path{}(std::declval<BodySettings&>()))>;
    return {name,
            [](const MapProperty& property, BodySettings& into) { read(property, Path{}(into)); },
            [](BodySettings& top, const BodySettings& base) {
                if (!Path{}(top)) Path{}(top) = Path{}(base);
            },
            std::is_floating_point_v<Value> || name == "category" || name == "mask"};
}

const std::vector<Setting>& all_settings() {
    static const auto all = [] {
        std::vector<Setting> settings;
        detail::for_each_body_field([&]<class Field>(const Field& field) {
            if constexpr (Field::is_in_maps) settings.push_back(setting(field.name, field.in_map));
        });
        settings.push_back(setting("solid", detail::at<&BodySettings::solid>));
        return settings;
    }();
    return all;
}

const Setting* setting_named(std::string_view squeezed_name) {
    static const auto by_name = [] {
        std::map<std::string, const Setting*, std::less<>> names;
        for (const Setting& each : all_settings()) names[squeezed(each.name)] = &each;
        // What other engines' importers call them.
        names["bodytype"] = names["motion"];
        names["collides"] = names["solid"];
        names["issensor"] = names["sensor"];
        return names;
    }();
    const auto match = by_name.find(squeezed_name);
    return match == by_name.end() ? nullptr : match->second;
}

/// Throws `Error`, and changes nothing, if the value is not one that the setting takes.
void apply_setting(const Setting& setting, const MapProperty& property, BodySettings& settings) {
    BodySettings changed = settings;
    setting.read(property, changed);
    validate(def_of(changed));
    settings = changed;
}

/// Flags stand for their bits. Any other enum stands for its name, if a setting could take that.
MapProperty with_enum_resolved(const Setting& setting, MapProperty property) {
    const bool is_motion = setting.name == "motion";
    if (property.bits && !is_motion) {
        property.text = std::to_string(*property.bits);
    } else if (property.choices.size() == 1) {
        const std::string& name = property.choices.front();
        if (!is_motion && !to_number(name) && !to_flag(name)) return property;
        property.text = name;
        property.type = MapProperty::Type::text;
    }
    return property;
}

/// Whether it is an enum's number, and not known to be flags.
bool is_place_in_enum(const MapProperty& property) {
    return property.type == MapProperty::Type::number && !property.class_name.empty() &&
           !property.bits;
}

class SettingsReader {
public:
    SettingsReader(std::string_view prefix, Map& map) : lead_(squeezed(prefix)), map_(map) {}

    BodySettings read_all(const MapProperties& properties, int depth) {
        // Classes can share members, so that a short project has endless paths through them.
        constexpr int deepest = 3;
        const std::string_view lead = depth == 0 ? std::string_view{lead_} : "";
        BodySettings settings;
        BodySettings nested;
        for (const MapProperty* property : properties.all()) {
            std::string name = squeezed(property->name);
            if (!name.starts_with(lead)) continue;
            name.erase(0, lead.size());
            if ((name == "body" || name == "physics") && depth < deepest) {
                warn_of_unknown_class(*property);
                nested = over(read_all(property->members, depth + 1), nested);
            } else if (const Setting* known = setting_named(name)) {
                read_one(*known, *property, settings);
            }
        }
        return over(settings, nested);
    }

private:
    [[nodiscard]] bool needs_project(const MapProperty& property) const {
        return !property.class_name.empty() && property.choices.empty() && !property.bits &&
               !map_.project_types.contains(property.class_name);
    }

    void warn_of_unknown_class(const MapProperty& property) {
        if (property.type != MapProperty::Type::members || !needs_project(property)) return;
        map_.warnings.add("class " + property.class_name,
                          property.origin + ": the map holds only the members of '" +
                              property.name + "' that were set; for the defaults of the class '" +
                              property.class_name +
                              "', name the .tiled-project that defines it in project (--project)");
    }

    /// Throws `Error` if the number cannot be meant for the setting, and warns if it may not be.
    void check_place_in_enum(const Setting& setting, const MapProperty& property) {
        const bool prefixed = !lead_.empty();
        if (setting.name == "motion" || (prefixed && !setting.measures)) return;
        const std::string fact = property.name + " = " + shown(property.text) +
                                 " is the number of a value of the enum '" + property.class_name +
                                 "'";
        const bool unknown = needs_project(property);
        if (setting.measures && !prefixed && !unknown) throw Error(fact + ", which has no flags");
        const char* advice =
            unknown    ? "name the enum's .tiled-project in project (--project)"
            : prefixed ? "make it a plain number, or an enum of flags"
                       : "if it is the game's own, set property_prefix (--property-prefix)";
        map_.warnings.add("enum " + property.name,
                          property.origin + ": " + fact + ", and is used as it stands; " + advice);
    }

    void read_one(const Setting& setting, const MapProperty& property, BodySettings& settings) {
        try {
            const MapProperty resolved = with_enum_resolved(setting, property);
            BodySettings changed = settings;
            apply_setting(setting, resolved, changed);
            if (is_place_in_enum(resolved)) check_place_in_enum(setting, resolved);
            settings = changed;
        } catch (const Error& error) {
            std::string message = property.origin + ": " + error.what();
            if (needs_project(property)) {
                message += "; for the enum '" + property.class_name +
                           "', name its .tiled-project in project (--project)";
            }
            // With the prefix, it cannot be meant for anyone else.
            if (!lead_.empty()) throw Error(message);
            map_.warnings.add("property " + property.name,
                              message +
                                  "; it is left to the game. If it is the game's own, set "
                                  "property_prefix (--property-prefix)");
        }
    }

    std::string lead_;
    Map& map_;
};

}  // namespace

std::vector<std::string> setting_names() {
    return names_of(all_settings());
}

BodySettings read_settings(const MapProperties& properties, std::string_view prefix, Map& map) {
    return SettingsReader(prefix, map).read_all(properties, 0);
}

BodySettings over(BodySettings top, const BodySettings& base) {
    for (const Setting& each : all_settings()) each.inherit(top, base);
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
    BodyDef def{.motion = Motion::fixed, .seamless = true};
    detail::for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (Field::is_in_maps) {
            field.in_def(def) = field.in_map(settings).value_or(field.in_def(def));
        }
    });
    return def;
}

}  // namespace thud::files::tiled

namespace thud {

void set_by_name(BodySettings& settings, std::string_view name, std::string_view value) {
    namespace tiled = files::tiled;
    const tiled::Setting* known = tiled::setting_named(tiled::squeezed(name));
    if (known == nullptr) {
        throw Error("there is no setting named '" + std::string(name) + "'; " +
                    detail::suggestion(name, tiled::setting_names()));
    }
    tiled::apply_setting(*known, {.name = std::string(name), .text = std::string(value)}, settings);
}

}  // namespace thud
