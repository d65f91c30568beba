#include "fields.hpp"

#include <utility>

#include "../text_file.hpp"
#include "../tiled/source_files.hpp"
#include "support/decimal.hpp"

namespace thud::files::ldtk {
namespace {

using Type = MapProperty::Type;

/// Such as "Int" for "Array<Int>".
std::string_view item_type(std::string_view type) {
    constexpr std::string_view lead = "Array<";
    if (!type.starts_with(lead) || !type.ends_with('>')) return type;
    return type.substr(lead.size(), type.size() - lead.size() - 1);
}

MapProperty plain_field(std::string name, const tiled::Attribute& value, std::string_view type,
                        const tiled::Origin& origin, const FieldFrame& frame) {
    MapProperty property{.name = std::move(name),
                         .text = value.value,
                         .origin = tiled::Origin{origin.file, value.line}.text()};
    if (value.is_null()) return property;
    if (!value.quoted) property.type = tiled::to_number(value.value) ? Type::number : Type::flag;
    if (type == "Color") property.type = Type::color;
    if (type == "FilePath") {
        property.type = Type::file;
        if (!value.value.empty())
            property.text = to_utf8(tiled::path_from(frame.project, value.value));
    }
    if (type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.")) {
        property.class_name = type.substr(type.find('.') + 1);
        property.choices = {value.value};
    }
    return property;
}

/// An array, a point, a tile or a reference.
MapProperty compound_field(std::string name, const Element& value, std::string_view type,
                           const FieldFrame& frame) {
    MapProperty property{
        .name = std::move(name), .type = Type::members, .origin = value.origin.text()};
    std::vector<MapProperty> members;
    for (const Element& item : value.children) {
        const std::string index = value.is_array ? std::to_string(members.size()) : item.name;
        const tiled::Attribute* plain = item.find("value");
        members.push_back(plain != nullptr ? plain_field(index, *plain, type, item.origin, frame)
                                           : compound_field(index, item, type, frame));
    }
    for (const tiled::Attribute& member : value.attributes) {
        members.push_back(plain_field(member.name, member, {}, value.origin, frame));
    }
    if (type == "Point" && !value.is_array) {
        const Vec2 middle = map_point(frame.cells, value.vec2("cx", "cy") + Vec2{0.5F, 0.5F});
        for (const auto& [axis, number] : {std::pair{"x", middle.x}, std::pair{"y", middle.y}}) {
            members.push_back({.name = axis,
                               .type = Type::number,
                               .text = detail::decimal(number, 9),
                               .origin = property.origin});
        }
    }
    if (type == "EntityRef" && !value.is_array) {
        property.type = Type::object;
        property.text = value.string("entityIid");
    }
    property.members = MapProperties(std::move(members));
    return property;
}

}  // namespace

MapProperties read_fields(const Element& owner, const FieldFrame& frame) {
    std::vector<MapProperty> properties;
    for (const Element& field : list_of(owner, "fieldInstances")) {
        field.require({"__identifier"});
        const std::string name = field.label("__identifier");
        const std::string type(item_type(field.label("__type")));
        if (const Element* value = field.child("__value")) {
            properties.push_back(compound_field(name, *value, type, frame));
        } else if (const auto* plain = field.find("__value");
                   plain != nullptr && !plain->is_null()) {
            properties.push_back(plain_field(name, *plain, type, field.origin, frame));
        }
    }
    return MapProperties(std::move(properties));
}

}  // namespace thud::files::ldtk
