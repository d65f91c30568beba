#include "json_as_tmx.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace thud::files::tiled {
namespace {

void set(Element& element, std::string name, std::string value) {
    element.attributes.push_back(
        {std::move(name), std::move(value), static_cast<std::uint32_t>(element.origin.line)});
}

void copy(const Element& from, std::string_view key, Element& to, const char* name) {
    if (const Attribute* found = from.find(key)) {
        to.attributes.push_back({name, found->value, found->line, found->quoted});
    }
}

/// The objects of an array.
std::vector<Element>& items_of(Element& list) {
    const auto is_member = [](const Element& item) { return !item.name.empty(); };
    if (!list.text.empty() || !list.attributes.empty() ||
        std::ranges::any_of(list.children, is_member)) {
        list.origin.fail("'" + list.name + "' must be an array of objects");
    }
    return list.children;
}

void add_members(Element value, Element& property);

/// From `{"name": value, ...}`: a class's value, or any properties before Tiled 1.2.
Element keyed_properties(Element object, const Element* types = nullptr) {
    std::map<std::string_view, std::string_view> type_by_name;
    if (types != nullptr) {
        for (const Attribute& type : types->attributes) type_by_name[type.name] = type.value;
    }
    Element properties{"properties", object.origin};
    for (Attribute& member : object.attributes) {
        Element property{"property", {object.origin.file, member.line}};
        const auto given = type_by_name.find(member.name);
        std::string_view type = given != type_by_name.end() ? given->second : "";
        if (type.empty() && !member.quoted && !member.is_null()) {
            type = to_number(member.value) ? "float" : "bool";
        }
        set(property, "type", std::string(type));
        set(property, "name", std::move(member.name));
        set(property, "value", std::move(member.value));
        properties.children.push_back(std::move(property));
    }
    for (Element& member : object.children) {
        Element property{"property", member.origin};
        set(property, "name",
            member.name.empty() ? std::to_string(properties.children.size()) : member.name);
        set(property, "type", "class");
        add_members(std::move(member), property);
        properties.children.push_back(std::move(property));
    }
    return properties;
}

Element as_property(Element property, const char* name) {
    property.name = name;
    for (Element& value : std::exchange(property.children, {})) {
        if (value.name == "value") add_members(std::move(value), property);
    }
    return property;
}

/// The items of an array, or the members of an object.
void add_members(Element value, Element& property) {
    if (!value.is_array) return property.children.push_back(keyed_properties(std::move(value)));
    for (Element& item : value.children) {
        if (item.has("value") || item.child("value") != nullptr) {
            property.children.push_back(as_property(std::move(item), "item"));
            continue;
        }
        Element bare{"item", item.origin};
        set(bare, "type", "class");
        add_members(std::move(item), bare);
        property.children.push_back(std::move(bare));
    }
}

Element as_properties(Element list, const Element* types) {
    if (list.children.empty() || !list.children.front().name.empty()) {
        return keyed_properties(std::move(list), types);
    }
    for (Element& item : items_of(list)) item = as_property(std::move(item), "property");
    list.name = "properties";
    return list;
}

Element as_points(Element list) {
    std::string points;
    for (const Element& point : items_of(list)) {
        point.require({"x", "y"});
        static_cast<void>(point.vec2("x", "y"));  // Fails here, where the line is known.
        points.append(point.string("x")).append(",").append(point.string("y")).append(" ");
    }
    list.children.clear();
    set(list, "points", std::move(points));
    return list;
}

/// Moves the "data" of a layer or a chunk into the text of `target`. True if it was an array.
bool take_data(Element& owner, Element& target) {
    const auto array = std::ranges::find(owner.children, "data", &Element::name);
    if (array != owner.children.end()) {
        target.text = std::move(array->text);
        target.text_line = array->text_line;
        return true;
    }
    const auto text = std::ranges::find(owner.attributes, "data", &Attribute::name);
    if (text != owner.attributes.end()) {
        target.text = std::move(text->value);
        target.text_line = text->line;
    }
    return false;
}

Element data_of(Element& layer) {
    Element data{"data", layer.origin_of("data")};
    bool arrays = take_data(layer, data);
    if (arrays) data.origin.line = data.text_line;
    for (Element& list : layer.children) {
        if (list.name != "chunks") continue;
        for (Element& chunk : items_of(list)) {
            chunk.name = "chunk";
            arrays = take_data(chunk, chunk) || arrays;
            chunk.children.clear();
            data.children.push_back(std::move(chunk));
        }
    }
    if (!arrays) {
        copy(layer, "encoding", data, "encoding");
        copy(layer, "compression", data, "compression");
    }
    if (data.string("encoding").empty()) data.attributes = {{"encoding", "csv"}};
    return data;
}

/// Adds the tags for what JSON says with plain members.
void add_implied_tags(const Element& element, std::vector<Element>& tags) {
    for (const char* figure : {"ellipse", "capsule", "point"}) {
        if (element.flag(figure, false)) tags.push_back({figure, element.origin});
    }
    if (element.string("image").empty()) return;
    Element& image = tags.emplace_back(Element{"image", element.origin_of("image")});
    copy(element, "image", image, "source");
    copy(element, "imagewidth", image, "width");
    copy(element, "imageheight", image, "height");
    copy(element, "transparentcolor", image, "trans");
}

Element as_tag(Element element, std::string name);

Element as_layer(Element layer) {
    const std::vector<std::string> types{"tilelayer", "objectgroup", "imagelayer", "group"};
    layer.name = "layer";
    layer.require({"type"});
    const std::size_t type = layer.choice("type", types);
    return as_tag(std::move(layer), type == 0 ? "layer" : types[type]);
}

/// Before Tiled 1.2, tiles and their properties were two objects keyed by the tile's id.
void add_tiles(Element list, std::vector<Element>& tags) {
    for (Element& item : list.children) {
        const std::string id = item.name;
        Element tile{"tile", item.origin};
        if (list.name == "tileproperties") {
            tile.children.push_back(keyed_properties(std::move(item)));
        } else {
            tile = as_tag(std::move(item), "tile");
        }
        if (!id.empty()) set(tile, "id", id);
        tags.push_back(std::move(tile));
    }
}

void add_tags(Element member, Element& owner, const Element& types, std::vector<Element>& tags) {
    const std::string key = member.name;
    if (key == "properties" || key == "members") {
        tags.push_back(as_properties(std::move(member), &types));
    } else if (key == "layers") {
        for (Element& item : items_of(member)) tags.push_back(as_layer(std::move(item)));
    } else if (key == "tilesets" || key == "objects" || key == "propertyTypes" ||
               (owner.name == "world" && (key == "maps" || key == "patterns"))) {
        const std::string singular = key.substr(0, key.size() - 1);
        for (Element& item : items_of(member)) tags.push_back(as_tag(std::move(item), singular));
    } else if (key == "values" && owner.name == "propertyType") {
        tags.push_back(std::move(member));
    } else if (key == "tiles" || key == "tileproperties") {
        add_tiles(std::move(member), tags);
    } else if (key == "polygon" || key == "polyline") {
        tags.push_back(as_points(std::move(member)));
    } else if (key == "objectgroup" || key == "object" || key == "tileset" || key == "tileoffset" ||
               key == "text") {
        tags.push_back(as_tag(std::move(member), key));
    } else {
        // So that an array where a number belongs is refused, and not taken for no value.
        owner.attributes.push_back({key, "[...]", static_cast<std::uint32_t>(member.origin.line)});
    }
}

Element as_tag(Element element, std::string name) {
    element.name = std::move(name);
    std::vector<Element> tags;
    if (element.name == "layer") tags.push_back(data_of(element));
    add_implied_tags(element, tags);
    for (const char* key : {"layers", "tilesets", "objects", "polygon", "polyline"}) {
        if (element.has(key)) element.expected(key, "an array of objects");
    }
    const Element* given_types = element.child("propertytypes");
    const Element types = given_types != nullptr ? *given_types : Element{};
    for (Element& member : element.children) add_tags(std::move(member), element, types, tags);
    element.children = std::move(tags);
    return element;
}

/// Old files do not say what they are.
std::string kind_of(const Element& root) {
    if (root.child("layers") != nullptr) return "map";
    if (root.child("object") != nullptr) return "template";
    if (root.child("propertyTypes") != nullptr || root.child("folders") != nullptr)
        return "project";
    if (root.child("maps") != nullptr || root.child("patterns") != nullptr) return "world";
    if (root.has("type")) return root.label("type");
    return root.has("tilewidth") ? "tileset" : "";
}

}  // namespace

Element json_as_tmx(Element root) {
    std::string kind = kind_of(root);
    return as_tag(std::move(root), std::move(kind));
}

}  // namespace thud::files::tiled
