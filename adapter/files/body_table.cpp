#include <array>
#include <limits>
#include <unordered_map>

#include "scene_tables.hpp"
#include "shapes/geometry.hpp"
#include "support/counts.hpp"

namespace thud::files {
namespace {

template <auto Field>
void read_real(const Value& value, SceneBody& body) {
    body.def.*Field = value.real();
}

template <auto Field>
void read_flag(const Value& value, SceneBody& body) {
    body.def.*Field = value.flag();
}

template <auto Field>
void read_vec2(const Value& value, SceneBody& body) {
    body.def.*Field = value.vec2();
}

template <auto Field>
void read_degrees(const Value& value, SceneBody& body) {
    body.def.*Field = degrees(value.number());
}

template <class Integer, Integer Filter::*Field>
void read_filter(const Value& value, SceneBody& body) {
    using Range = std::numeric_limits<Integer>;
    body.def.filter.*Field = static_cast<Integer>(value.whole(Range::min(), Range::max()));
}

void read_name(const Value& value, SceneBody& body) {
    if (value.text().empty()) value.fail("name must not be empty");
    body.name = value.text();
}

void read_motion(const Value& value, SceneBody& body) {
    constexpr std::array motions{Motion::dynamic, Motion::kinematic, Motion::fixed};
    body.def.motion = motions.at(value.choice(Names{"dynamic", "kinematic", "static"}));
}

void read_scale(const Value& value, SceneBody& body) {
    body.scale = value.vec2();
    if (body.scale.x == 0 || body.scale.y == 0) value.expected("two numbers other than zero");
    body.def.shape = value.blame([&] { return body.def.shape.scaled(body.scale); });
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
constexpr auto body_keys = std::to_array<BodyKey>({
    {"name", read_name},
    {"motion", read_motion},
    {"shape", [](const Value& value, SceneBody& body) { body.def.shape = read_shape(value); }},
    {"scale", read_scale},
    {"position", read_vec2<&BodyDef::position>},
    {"angle", read_degrees<&BodyDef::angle>},
    {"fixed_rotation", read_flag<&BodyDef::fixed_rotation>},
    {"velocity", read_vec2<&BodyDef::velocity>},
    {"spin", read_degrees<&BodyDef::spin>},
    {"density", read_real<&BodyDef::density>},
    {"friction", read_real<&BodyDef::friction>},
    {"restitution", read_real<&BodyDef::restitution>},
    {"linear_damping", read_real<&BodyDef::linear_damping>},
    {"angular_damping", read_real<&BodyDef::angular_damping>},
    {"gravity_scale", read_real<&BodyDef::gravity_scale>},
    {"sensor", read_flag<&BodyDef::sensor>},
    {"one_way", read_flag<&BodyDef::one_way>},
    {"seamless", read_flag<&BodyDef::seamless>},
    {"enabled", read_flag<&BodyDef::enabled>},
    {"group", read_filter<std::int32_t, &Filter::group>},
    {"category", read_filter<std::uint32_t, &Filter::category>},
    {"mask", read_filter<std::uint32_t, &Filter::mask>},
    {"image", [](const Value& value, SceneBody& body) { body.image = value.existing_file(); }},
    {"region", read_image_region},
    {"color", [](const Value& value, SceneBody& body) { body.color = read_color(value); }},
});

SceneBody read_body(const Value& table) {
    SceneBody body{.origin = table.origin()};
    for (const BodyKey& key : body_keys) {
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
    const Names keys = names_of(body_keys);
    std::vector<SceneBody> bodies;
    std::unordered_map<std::string, std::string> origin_by_name;
    const std::vector<Value> tables = array.tables();
    array.blame([&] { detail::check_count(tables.size(), limits::bodies, "bodies in a scene"); });
    bodies.reserve(tables.size());
    std::size_t pieces = 0;
    for (const Value& table : tables) {
        table.allow_only(keys, "[[body]]");
        const SceneBody& body = bodies.emplace_back(read_body(table));
        pieces += detail::pieces_in_world(body.def.shape);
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
