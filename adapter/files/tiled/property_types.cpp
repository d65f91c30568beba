#include "property_types.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "../text_file.hpp"
#include "source_files.hpp"

namespace thud::files::tiled {
namespace {

using Type = MapProperty::Type;

/// One that a later Tiled adds still reaches the game, as text.
Type type_named(std::string_view name) {
    if (name == "int" || name == "float") return Type::number;
    if (name == "bool") return Type::flag;
    if (name == "color") return Type::color;
    if (name == "file") return Type::file;
    if (name == "object") return Type::object;
    return name == "class" || name == "list" ? Type::members : Type::text;
}

constexpr std::size_t most_flags = 32;

/// Nothing if one of the names between the commas is not among `values`.
std::optional<std::uint32_t> bits_named(std::string_view text,
                                        std::span<const std::string> values) {
    std::uint32_t bits = 0;
    while (!text.empty()) {
        const std::string_view name = text.substr(0, text.find(','));
        const auto match = std::ranges::find(values, name);
        if (match == values.end()) return std::nullopt;
        bits |= 1U << (match - values.begin());
        text.remove_prefix(std::min(name.size() + 1, text.size()));
    }
    return bits;
}

}  // namespace

std::map<std::string, MapProperties> PropertyTypes::read_project(const Element& root) {
    for (const Element& type : root.children) {
        if (type.name != "propertyType") continue;
        if (type.string("type") == "class") classes_[type.label("name")].unread = &type;
        if (type.string("type") != "enum") continue;
        Enum& made = enums_[type.label("name")] = {.flags = type.flag("valuesAsFlags", false)};
        if (const Element* values = type.child("values")) {
            for (const Element& item : values->children) made.values.push_back(item.label("value"));
        }
    }
    std::map<std::string, MapProperties> defaults;
    for (const auto& [name, type] : classes_) defaults[name] = defaults_of(name);
    return defaults;
}

// A class may have a member of one that is defined later. One that holds itself finds it empty.
MapProperties PropertyTypes::defaults_of(const std::string& class_name) {
    const auto match = classes_.find(class_name);
    if (match == classes_.end()) return {};
    Class& type = match->second;
    if (const Element* element = std::exchange(type.unread, nullptr)) {
        type.members = properties_in(*element);
    }
    return type.members;
}

MapProperties PropertyTypes::members_in(const Element& owner, const MapProperties& defaults) {
    owner.origin.check_limit(++depth_, 2 * limits::map_nesting, "classes inside each other");
    std::vector<MapProperty> properties;
    for (const Element& child : owner.children) {
        if (child.name == "item") {
            properties.push_back(read_property(child, std::to_string(properties.size()), nullptr));
        }
        if (child.name != "properties") continue;
        for (const Element& property : child.children) {
            if (property.name != "property") continue;
            property.require({"name"});
            const std::string name = property.label("name");
            properties.push_back(read_property(property, name, defaults.find(name)));
        }
    }
    --depth_;
    return MapProperties(std::move(properties)).over(defaults);
}

MapProperty PropertyTypes::read_property(const Element& element, std::string name,
                                         const MapProperty* declared) {
    MapProperty property{
        .name = std::move(name),
        .type = type_named(element.string("type")),
        .text = element.has("value") ? std::string(element.string("value")) : element.text,
        .class_name = element.label("propertytype", element.label("propertyType")),
        .origin = element.origin_of("value").text()};
    // JSON gives the members of a class with no types.
    if (declared != nullptr && property.class_name.empty()) {
        property.class_name = declared->class_name;
        if (declared->type != Type::text && declared->type != Type::members)
            property.type = declared->type;
    }
    const bool inherits = declared != nullptr && !declared->class_name.empty() &&
                          declared->class_name == property.class_name;
    property.members =
        members_in(element, inherits ? declared->members : defaults_of(property.class_name));
    if (const auto type = enums_.find(property.class_name); type != enums_.end()) {
        resolve(property, type->second);
    }
    if (property.type == Type::file && !property.text.empty()) {
        property.text = to_utf8(path_from(element.origin, property.text));
    }
    return property;
}

void PropertyTypes::resolve(MapProperty& property, const Enum& type) {
    const bool numbered = property.type == Type::number;
    const std::optional<std::int64_t> number = to_whole(property.text, -0x80000000LL, 0xFFFFFFFF);
    if (!type.flags) {
        if (!numbered) {
            property.choices = {property.text};
        } else if (number && *number >= 0 && std::cmp_less(*number, type.values.size())) {
            property.choices = {type.values[static_cast<std::size_t>(*number)]};
        }
        return;
    }
    const auto values = std::span{type.values}.first(std::min(type.values.size(), most_flags));
    if (!numbered) {
        property.bits = bits_named(property.text, values);
    } else if (number) {
        property.bits = static_cast<std::uint32_t>(*number);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((property.bits.value_or(0) >> i & 1U) != 0) property.choices.push_back(values[i]);
    }
}

}  // namespace thud::files::tiled
