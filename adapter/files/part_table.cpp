// The parts of a scene's body, and its field.

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "scene_tables.hpp"

namespace thud::files {
namespace {

template <auto Field>
void read_part_real(const Value& value, BodyPart& part) {
    part.*Field = value.real();
}

template <auto Field>
void read_part_flag(const Value& value, BodyPart& part) {
    part.*Field = value.flag();
}

template <auto Field>
void read_part_bits(const Value& value, BodyPart& part) {
    part.*Field =
        static_cast<std::uint32_t>(value.whole(0, std::numeric_limits<std::uint32_t>::max()));
}

void read_part_name(const Value& value, BodyPart& part) {
    if (value.text().empty()) value.fail("name must not be empty");
    part.name = value.text();
}

struct PartKey {
    std::string_view name;
    void (*read)(const Value&, BodyPart&);
};

constexpr auto part_keys = std::to_array<PartKey>({
    {"name", read_part_name},
    {"sensor", read_part_flag<&BodyPart::sensor>},
    {"density", read_part_real<&BodyPart::density>},
    {"friction", read_part_real<&BodyPart::friction>},
    {"restitution", read_part_real<&BodyPart::restitution>},
    {"surface_speed", read_part_real<&BodyPart::surface_speed>},
    {"rolling_resistance", read_part_real<&BodyPart::rolling_resistance>},
    {"category", read_part_bits<&BodyPart::category>},
    {"mask", read_part_bits<&BodyPart::mask>},
    {"enabled", read_part_flag<&BodyPart::enabled>},
});

bool is_part(const Value& table) {
    return std::ranges::any_of(
        part_keys, [&](const PartKey& key) { return table.find(key.name).has_value(); });
}

BodyPart read_body_part(const Value& table, const Shape& shape) {
    BodyPart part{.shape = shape};
    for (const PartKey& key : part_keys) {
        const std::optional<Value> value = table.find(key.name);
        if (!value) continue;
        key.read(*value, part);
        value->blame([&] { validate(BodyDef{.parts = {part}}); });
    }
    return part;
}

}  // namespace

void read_shape_and_parts(const Value& value, BodyDef& def) {
    if (!value.is(Node::Kind::array) || value.items().empty()) {
        def.shape = read_shape(value);
        return;
    }
    static const Names keys = names_of(part_keys);
    std::vector<Shape> own;
    for (const Value& item : value.items()) {
        if (!item.is(Node::Kind::table)) item.expected("an array of shape tables");
        const Shape shape = read_shape(item, keys);
        if (is_part(item)) {
            def.parts.push_back(read_body_part(item, shape));
        } else {
            own.push_back(shape);
        }
    }
    def.shape = value.blame([&] { return Shape::compound(own); });
}

ForceField read_force_field(const Value& table) {
    table.allow_only(Names{"flow", "drag", "density", "pull", "pull_radius"}, "a field");
    const auto number = [&](std::string_view key) {
        const std::optional<Value> value = table.find(key);
        return value ? value->real() : 0;
    };
    const std::optional<Value> flow = table.find("flow");
    return {flow ? flow->vec2() : Vec2{}, number("drag"), number("density"), number("pull"),
            number("pull_radius")};
}

}  // namespace thud::files
