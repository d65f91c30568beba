#include <array>
#include <limits>
#include <unordered_map>

#include "model/body_fields.hpp"
#include "scene_tables.hpp"
#include "shapes/geometry.hpp"
#include "support/counts.hpp"

namespace thud::files {
namespace {

// One for each type of field.
void read_field(const Value& value, float& field) {
    field = value.real();
}

void read_field(const Value& value, bool& field) {
    field = value.flag();
}

void read_field(const Value& value, Vec2& field) {
    field = value.vec2();
}

void read_field(const Value& value, Angle& field) {
    field = degrees(value.number());
}

void read_field(const Value& value, std::optional<float>& field) {
    field = value.real();
}

void read_field(const Value& value, OptionalVec2& field) {
    field = value.vec2();
}

void read_field(const Value& value, std::optional<ForceField>& field) {
    field = read_force_field(value);
}

void read_field(const Value& value, Motion& field) {
    constexpr std::array motions{Motion::dynamic, Motion::kinematic, Motion::fixed};
    field = motions.at(value.choice(Names{"dynamic", "kinematic", "static"}));
}

template <std::integral Integer>
void read_field(const Value& value, Integer& field) {
    using Range = std::numeric_limits<Integer>;
    field = static_cast<Integer>(value.whole(Range::min(), Range::max()));
}

void read_name(const Value& value, SceneBody& body) {
    if (value.text().empty()) value.fail("name must not be empty");
    body.name = value.text();
}

void read_scale(const Value& value, SceneBody& body) {
    body.scale = value.vec2();
    if (body.scale.x == 0 || body.scale.y == 0) value.expected("two numbers other than zero");
    body.def.shape = value.blame([&] { return body.def.shape.scaled(body.scale); });
    for (BodyPart& part : body.def.parts)
        part.shape = value.blame([&] { return part.shape.scaled(body.scale); });
}

void read_image_region(const Value& value, SceneBody& body) {
    if (body.image.empty()) value.fail("a body's region needs an image to be a part of");
    body.region = read_region(value);
}

struct BodyKey {
    std::string_view name;
    void (*read)(const Value&, SceneBody&);
};

// Read in this order, whatever the file's: the motion decides which values are valid, and the
// scale needs the shape.
std::vector<BodyKey> make_body_keys() {
    std::vector<BodyKey> keys{{"name", read_name}};
    detail::for_each_body_field([&]<class Field>(const Field& field) {
        using Held = typename Field::Value;
        if constexpr (std::is_same_v<Held, Shape>) {
            keys.push_back({field.name, [](const Value& value, SceneBody& body) {
                                read_shape_and_parts(value, body.def);
                            }});
        } else if constexpr (!std::is_same_v<Held, UserData> &&
                             !std::is_same_v<Held, std::vector<BodyPart>>) {
            keys.push_back({field.name, [](const Value& value, SceneBody& body) {
                                read_field(value, decltype(Field::in_def){}(body.def));
                            }});
        }
    });
    keys.insert(
        keys.end(),
        {{"scale", read_scale},
         {"image", [](const Value& value, SceneBody& body) { body.image = value.existing_file(); }},
         {"region", read_image_region},
         {"color", [](const Value& value, SceneBody& body) { body.color = read_color(value); }}});
    return keys;
}

const std::vector<BodyKey>& body_keys() {
    static const std::vector<BodyKey> keys = make_body_keys();
    return keys;
}

SceneBody read_body(const Value& table) {
    SceneBody body{.origin = table.origin()};
    for (const BodyKey& key : body_keys()) {
        const std::optional<Value> value = table.find(key.name);
        if (!value) continue;
        key.read(*value, body);
        // Checking after each key lets the message name that key's line.
        value->blame([&] { validate(body.def); });
    }
    const Value shape = table.require("shape", "a body");
    if (!body.region) body.region = region_cut_by(shape, body.image);
    return body;
}

}  // namespace

std::vector<SceneBody> read_bodies(const Value& array) {
    const Names keys = names_of(body_keys());
    std::vector<SceneBody> bodies;
    std::unordered_map<std::string, std::string> origin_by_name;
    const std::vector<Value> tables = array.tables();
    array.blame([&] { detail::check_count(tables.size(), limits::bodies, "bodies in a scene"); });
    bodies.reserve(tables.size());
    std::size_t pieces = 0;
    for (const Value& table : tables) {
        table.allow_only(keys, "[[body]]");
        const SceneBody& body = bodies.emplace_back(read_body(table));
        pieces += detail::pieces_in_world(table.blame([&] { return whole_shape(body.def); }));
        table.blame(
            [&] { detail::check_count(pieces, limits::world_pieces, "pieces in a scene"); });
        if (const std::optional<Value> name = table.find("name")) {
            const auto [first, fresh] = origin_by_name.emplace(body.name, name->origin());
            if (!fresh) name->fail("duplicate name '" + body.name + "', first at " + first->second);
        }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        std::string& name = bodies[i].name;
        if (!name.empty()) continue;
        name = "body-" + std::to_string(i + 1);
        while (origin_by_name.contains(name)) name += '_';
    }
    return bodies;
}

}  // namespace thud::files
