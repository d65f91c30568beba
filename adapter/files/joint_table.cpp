#include <array>
#include <unordered_map>

#include "body_names.hpp"
#include "model/joint_kinds.hpp"
#include "scene_tables.hpp"
#include "support/counts.hpp"

namespace thud::files {
namespace {

using detail::JointAxis;
using detail::traits_of;

/// Besides those that every joint takes.
Names own_keys_of(JointKind kind) {
    const detail::JointTraits traits = traits_of(kind);
    Names keys;
    if (has_length(kind)) keys.emplace_back("length");
    if (has_axis(kind)) keys.emplace_back("axis");
    if (traits.limits == JointAxis::angle) keys.emplace_back("angle");
    if (traits.spring != detail::SprungMass::none)
        keys.insert(keys.end(), {"frequency", "damping_ratio"});

    if (traits.motor == JointAxis::pose) keys.insert(keys.end(), {"angle", "frequency"});
    if (traits.has_ratio) keys.emplace_back("ratio");
    if (kind == JointKind::pulley) keys.insert(keys.end(), {"over", "base_over"});
    if (traits.limits != JointAxis::none) keys.emplace_back("limits");
    if (traits.motor != JointAxis::none) keys.emplace_back("motor");
    if (!has_length(kind)) keys.emplace_back("break_torque");
    return keys;
}

JointKind read_joint_kind(const Value& value) {
    Names names;
    for (const JointKind kind : detail::all_joint_kinds) names.emplace_back(traits_of(kind).name);
    return detail::all_joint_kinds.at(value.choice(names));
}

void read_joint_limits(const Value& value, JointDef& def) {
    const Vec2 ends = value.vec2();
    if (traits_of(def.kind).limits == JointAxis::angle) {
        def.angle_limits = {degrees(ends.x), degrees(ends.y)};
    } else {
        def.travel_limits = {ends.x, ends.y};
    }
}

template <auto Field>
void read_joint_real(const Value& value, JointDef& def) {
    def.*Field = value.real();
}

template <auto Field>
void read_joint_vec2(const Value& value, JointDef& def) {
    def.*Field = value.vec2();
}

struct JointKey {
    std::string_view name;
    void (*read)(const Value&, JointDef&);
};

constexpr auto joint_keys = std::to_array<JointKey>({
    {"anchor", read_joint_vec2<&JointDef::anchor>},
    {"base_anchor", read_joint_vec2<&JointDef::base_anchor>},
    {"length", read_joint_real<&JointDef::length>},
    {"axis", read_joint_vec2<&JointDef::axis>},
    {"angle", [](const Value& value, JointDef& def) { def.angle = degrees(value.number()); }},
    {"frequency", read_joint_real<&JointDef::frequency>},
    {"damping_ratio", read_joint_real<&JointDef::damping_ratio>},
    {"limits", read_joint_limits},
    {"motor", [](const Value& value, JointDef& def) { def.motor = read_motor(value, def.kind); }},

    {"ratio", read_joint_real<&JointDef::ratio>},
    {"over", read_joint_vec2<&JointDef::over>},
    {"base_over", read_joint_vec2<&JointDef::base_over>},
    {"break_force", read_joint_real<&JointDef::break_force>},
    {"break_torque", read_joint_real<&JointDef::break_torque>},
    {"collide", [](const Value& value, JointDef& def) { def.collide = value.flag(); }},
});

SceneJoint read_joint(const Value& table, const BodyNames& bodies) {
    const JointKind kind = read_joint_kind(table.require("type", "a joint"));
    const std::string owner = "a " + std::string(traits_of(kind).name);
    Names keys{"name", "type", "body", "base", "anchor", "base_anchor", "break_force", "collide"};
    for (const std::string& key : own_keys_of(kind)) keys.push_back(key);
    table.allow_only(keys, owner);

    SceneJoint joint{.def = {.kind = kind},
                     .body = bodies.index_of(table.require("body", owner)),
                     .origin = table.origin()};
    if (const std::optional<Value> base = table.find("base")) {
        joint.base = bodies.index_of(*base);
        if (joint.base == joint.body) base->fail("a joint cannot tie a body to itself");
    } else if (has_length(kind)) {
        static_cast<void>(table.require("base_anchor", owner + " with no base"));
    }
    if (kind == JointKind::pulley) {
        for (const char* key : {"over", "base_over"}) static_cast<void>(table.require(key, owner));
    }
    // Either key of a spring asks for one.
    joint.def.sprung = traits_of(kind).spring_is_optional &&
                       (table.find("frequency") || table.find("damping_ratio"));
    for (const JointKey& key : joint_keys) {
        const std::optional<Value> value = table.find(key.name);
        if (!value) continue;
        key.read(*value, joint.def);
        value->blame([&] { validate(joint.def); });
    }
    return joint;
}

}  // namespace

Motor read_motor(const Value& table, JointKind kind) {
    const JointAxis axis = traits_of(kind).motor;
    if (axis == JointAxis::none)
        table.fail("a " + std::string(traits_of(kind).name) + " has no motor");
    if (axis == JointAxis::pose) {
        const char* const owner = "a target's motor";
        table.allow_only(Names{"max_force", "max_torque"}, owner);
        return {.max_torque = table.require("max_torque", owner).real(),
                .max_force = table.require("max_force", owner).real()};
    }
    const bool slides = axis != JointAxis::angle;
    const Names keys = slides ? Names{"speed", "max_force"} : Names{"spin", "max_torque"};
    const char* const owner = slides ? "a sliding motor" : "a turning motor";
    table.allow_only(keys, owner);
    const float rate = table.require(keys[0], owner).real();
    const float strength = table.require(keys[1], owner).real();
    return slides ? Motor::sliding(rate, strength) : Motor::turning(degrees(rate), strength);
}

std::vector<SceneJoint> read_joints(const Value& array, const std::vector<SceneBody>& bodies) {
    const BodyNames body_names(bodies);
    std::vector<SceneJoint> joints;
    std::unordered_map<std::string, std::string> origin_by_name;
    const std::vector<Value> tables = array.tables();
    array.blame([&] { detail::check_count(tables.size(), limits::joints, "joints in a scene"); });
    for (const Value& table : tables) {
        SceneJoint& joint = joints.emplace_back(read_joint(table, body_names));
        if (const std::optional<Value> name = table.find("name")) {
            joint.name = name->text();
            if (joint.name.empty()) name->fail("name must not be empty");
            const auto [first, fresh] = origin_by_name.emplace(joint.name, name->origin());
            if (!fresh)
                name->fail("duplicate name '" + joint.name + "', first at " + first->second);
        }
    }
    return joints;
}

}  // namespace thud::files
