// Objects, and the templates that they start from.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <thud/limits.hpp>

#include "reader.hpp"

namespace thud::files::tiled {
namespace {

using Kind = Figure::Kind;

std::optional<float> to_coordinate(std::string_view text) {
    const std::optional<double> value = to_number(text);
    if (!value || std::abs(*value) > limits::coordinate) return std::nullopt;
    return static_cast<float>(*value);
}

/// From "x,y x,y". A space may follow a comma.
std::vector<Vec2> read_points(const Element& element) {
    const Origin origin = element.origin_of("points");
    const std::string_view text = element.string("points");
    std::vector<Vec2> points;
    for (std::size_t at = text.find_first_not_of(spaces); at != std::string_view::npos;) {
        const std::size_t comma = std::min(text.find(',', at), text.size() - 1);
        const std::size_t end =
            text.find_first_of(spaces, text.find_first_not_of(spaces, comma + 1));
        const std::optional<float> x = to_coordinate(text.substr(at, comma - at));
        const std::optional<float> y = to_coordinate(text.substr(comma + 1, end - comma - 1));
        if (!x || !y) {
            origin.fail("a point must be two numbers within " +
                        std::to_string(std::lround(limits::coordinate)) +
                        " of zero, such as 16,-8, not " + shown(text.substr(at, end - at)));
        }
        points.push_back({*x, *y});
        origin.check_limit(points.size(), limits::map_polygon_points, "points in one object");
        at = text.find_first_not_of(spaces, end);
    }
    return points;
}

void read_figure(const Element& element, Figure& figure) {
    constexpr std::array<std::pair<std::string_view, Kind>, 6> kinds{{{"ellipse", Kind::ellipse},
                                                                      {"capsule", Kind::capsule},
                                                                      {"point", Kind::point},
                                                                      {"polygon", Kind::polygon},
                                                                      {"polyline", Kind::polyline},
                                                                      {"text", Kind::text}}};
    const Vec2 size = element.vec2("width", "height", figure.size);
    // As in Tiled, a negative size does not replace a template's.
    if (element.string("template").empty() || std::min(size.x, size.y) >= 0) figure.size = size;
    for (const auto& [name, kind] : kinds) {
        const Element* tag = element.child(name);
        if (tag == nullptr) continue;
        figure.kind = kind;
        figure.points = kind == Kind::polygon || kind == Kind::polyline
                            ? std::make_shared<const std::vector<Vec2>>(read_points(*tag))
                            : nullptr;
    }
}

std::size_t points_in(const Object& object) {
    std::size_t count = object.figure.points ? object.figure.points->size() : 1;
    if (!object.tile) return count;
    for (const Object& shape : object.tile->entry->shapes) {
        count += shape.figure.points ? shape.figure.points->size() : 1;
    }
    return count;
}

}  // namespace

std::vector<Object> Reader::read_objects(const Element& group, const TilesetList& list) {
    std::vector<Object> objects;
    for (const Element& child : group.children) {
        if (child.name == "object") objects.push_back(read_object(child, list));
    }
    return objects;
}

Object Reader::read_object(const Element& element, const TilesetList& list) {
    assembly_.objects.add(1, element.origin);
    Object object = element.string("template").empty() ? Object{} : read_template(element);
    object.origin = element.origin;
    object.id = static_cast<int>(element.whole("id", 0, std::numeric_limits<int>::max()));
    object.name = element.label("name", object.name);
    // Only Tiled 1.9 wrote "class" here.
    object.traits =
        read_traits(element, element.label("type", element.label("class")), object.traits);
    object.position = element.vec2("x", "y");
    object.degrees = element.number("rotation", object.degrees);
    object.visible = element.flag("visible", object.visible);
    object.opacity = static_cast<float>(element.number("opacity", object.opacity));
    read_figure(element, object.figure);
    if (object.figure.lacks_points()) {
        map_.warnings.add("no points", element.origin.text() +
                                           ": this polygon or polyline has no points, so it has "
                                           "no shape");
    }
    if (element.has("gid")) {
        object.tile = assembly_.find_tile(list, gid_of(element), element.origin_of("gid"));
    }
    if (object.tile) object.alignment = object.tile->tileset->alignment;
    points_.add(points_in(object), element.origin);
    return object;
}

const Object& Reader::read_template(const Element& instance) {
    const Origin from = instance.origin_of("template");
    const std::filesystem::path path = path_from(from, instance.string("template"));
    const std::filesystem::path identity = identity_of(path);
    if (const auto known = templates_.find(identity); known != templates_.end())
        return known->second;

    Object object = files_.with_file(path, "template", &from, [&](const Element& root) {
        const Element* element = root.child("object");
        if (element == nullptr) root.origin.fail("this template has no object");
        return read_object(*element, read_tilesets(root));
    });
    return templates_.emplace(identity, std::move(object)).first->second;
}

}  // namespace thud::files::tiled
