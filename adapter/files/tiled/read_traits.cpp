// Custom properties, and the classes of a project.

#include "../text_file.hpp"
#include "reader.hpp"
#include "settings.hpp"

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

MapProperties properties_in(const Element& owner);

MapProperty read_property(const Element& element, std::string name) {
    MapProperty property{
        .name = std::move(name),
        .type = type_named(element.string("type")),
        .text = element.has("value") ? std::string(element.string("value")) : element.text,
        .class_name = element.label("propertytype", element.label("propertyType")),
        .members = properties_in(element),
        .origin = element.origin_of("value").text()};
    if (property.type == Type::file && !property.text.empty()) {
        property.text = to_utf8(path_from(element.origin, property.text));
    }
    return property;
}

MapProperties properties_in(const Element& owner) {
    std::vector<MapProperty> properties;
    for (const Element& child : owner.children) {
        if (child.name == "item") {
            properties.push_back(read_property(child, std::to_string(properties.size())));
        }
        if (child.name != "properties") continue;
        for (const Element& property : child.children) {
            if (property.name != "property") continue;
            property.require({"name"});
            properties.push_back(read_property(property, property.label("name")));
        }
    }
    return MapProperties(std::move(properties));
}

}  // namespace

Traits Reader::read_traits(const Element& element, std::string class_name,
                           const Traits& base) const {
    if (class_name.empty()) class_name = base.class_name;
    const MapProperties own = properties_in(element);
    try {
        return {std::move(class_name), own.over(base.properties),
                over(read_settings(own, options_.property_prefix), base.settings)};
    } catch (const Error& error) {
        throw Error(std::string(error.what()) +
                    "; if the property is the game's own, set property_prefix");
    }
}

void Reader::read_classes() {
    if (!options_.project.empty()) {
        map_.classes =
            files_.with_file(options_.project, "project", nullptr, [&](const Element& root) {
                decltype(Map::classes) classes;
                for (const Element& type : root.children) {
                    if (type.name != "propertyType" || type.string("type") != "class") continue;
                    classes[type.label("name")] = read_traits(type, {});
                }
                return classes;
            });
    }
    for (const auto& [name, settings] : options_.classes) {
        BodySettings& merged = map_.classes[name].settings;
        merged = over(settings, merged);
    }
}

}  // namespace thud::files::tiled
