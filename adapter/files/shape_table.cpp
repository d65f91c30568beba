#include <array>

#include "scene_tables.hpp"

namespace thud::files {
namespace {

std::array<Vec2, 2> read_ends(const Value& table, std::string_view owner) {
    const Value value = table.require("points", owner);
    const std::vector<Vec2> points = value.points();
    if (points.size() != 2) {
        value.fail(std::string(owner) + " needs two points, not " + std::to_string(points.size()));
    }
    return {points[0], points[1]};
}

Shape read_point(const Value& /*table*/) {
    return Shape::point();
}

Shape read_segment(const Value& table) {
    const std::array<Vec2, 2> ends = read_ends(table, "a segment");
    return table.require("points", "a segment").blame([&] {
        return Shape::segment(ends[0], ends[1]);
    });
}

Shape read_circle(const Value& table) {
    const Value value = table.require("radius", "a circle");
    const float radius = value.real();
    return value.blame([&] { return Shape::circle(radius); });
}

Shape read_box(const Value& table) {
    const Value value = table.require("size", "a box");
    const Vec2 size = value.vec2();
    return value.blame([&] { return Shape::box(size); });
}

Shape read_capsule(const Value& table) {
    const std::array<Vec2, 2> ends = read_ends(table, "a capsule");
    const float radius = table.require("radius", "a capsule").real();
    return table.blame([&] { return Shape::capsule(ends[0], ends[1], radius); });
}

Shape read_polygon_edges(const Value& table) {
    if (const std::optional<Value> value = table.find("rings")) {
        if (table.find("points")) value->fail("a polygon takes points or rings, but not both");
        std::vector<std::vector<Vec2>> rings;
        for (const Value& ring : value->items()) rings.push_back(ring.points());
        return value->blame([&] { return Shape::polygon_with_holes(rings); });
    }
    const Value value = table.require("points", "a polygon");
    const std::vector<Vec2> points = value.points();
    return value.blame([&] { return Shape::polygon(points); });
}

Shape read_polygon(const Value& table) {
    const Shape shape = read_polygon_edges(table);
    const std::optional<Value> image_size = table.find("image_size");
    return image_size ? with_image_size(shape, *image_size) : shape;
}

Shape read_chain(const Value& table) {
    const Value value = table.require("points", "a chain");
    const std::vector<Vec2> points = value.points();
    const std::optional<Value> flag = table.find("closed");
    const bool closed = flag && flag->flag();
    return value.blame([&] { return Shape::chain(points, closed); });
}

Shape read_compound(const Value& array) {
    std::vector<Shape> parts;
    for (const Value& item : array.items()) {
        if (!item.is(Node::Kind::table)) item.expected("an array of shape tables");
        parts.push_back(read_shape(item));
    }
    if (parts.empty()) array.fail("an array of shapes needs at least one");
    return array.blame([&] { return Shape::compound(parts); });
}

struct ShapeType {
    std::string name;
    /// Besides `type` and `offset`.
    Names keys;
    Shape (*read)(const Value& table);
};

const std::vector<ShapeType>& shape_types() {
    static const std::vector<ShapeType> types{
        {"point", {}, read_point},
        {"segment", {"points"}, read_segment},
        {"circle", {"radius", "anchor"}, read_circle},
        {"box", {"size", "anchor"}, read_box},
        {"capsule", {"points", "radius"}, read_capsule},
        {"polygon", {"points", "rings", "image_size"}, read_polygon},
        {"chain", {"points", "closed"}, read_chain},
        {"mask", {"image", "region", "threshold", "anchor"}, read_mask},
        {"outline", {"image", "region", "threshold", "tolerance", "anchor"}, read_outline},
        {"tiles", {"size", "rows", "anchor"}, read_tiles},
    };
    return types;
}

void allow_keys_of(const Value& table, std::span<const ShapeType> types, std::string_view owner,
                   const Names& more_keys) {
    Names keys{"type", "offset"};
    keys.insert(keys.end(), more_keys.begin(), more_keys.end());
    for (const ShapeType& type : types) keys.insert(keys.end(), type.keys.begin(), type.keys.end());
    table.allow_only(keys, owner);
}

const ShapeType& read_type(const Value& table, const Names& more_keys) {
    // A misspelt `type` should get a suggestion, rather than be reported as missing.
    if (!table.find("type")) allow_keys_of(table, shape_types(), "a shape", more_keys);
    const Value name = table.require("type", "a shape");
    return shape_types()[name.choice(names_of(shape_types()))];
}

}  // namespace

Shape read_shape(const Value& table, const Names& more_keys) {
    if (table.is(Node::Kind::array)) return read_compound(table);
    if (!table.is(Node::Kind::table)) table.expected(R"(like { type = "box", size = [32, 32] })");
    const ShapeType& type = read_type(table, more_keys);
    allow_keys_of(table, {&type, 1}, "a " + type.name + " shape", more_keys);

    Shape shape = type.read(table);
    if (const std::optional<Value> value = table.find("anchor")) {
        const Vec2 anchor = value->vec2();
        shape = value->blame([&] { return shape.anchored(anchor); });
    }
    if (const std::optional<Value> value = table.find("offset")) {
        const Vec2 offset = value->vec2();
        shape = value->blame([&] { return shape.moved(offset); });
    }
    return shape;
}

}  // namespace thud::files
