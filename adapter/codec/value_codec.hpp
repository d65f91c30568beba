#pragma once

#include <bit>
#include <string>

#include <thud/body.hpp>
#include <thud/drag.hpp>
#include <thud/joint.hpp>

#include "codec/shape_codec.hpp"
#include "model/body_fields.hpp"
#include "model/joint_kinds.hpp"

// The public types, as snapshot and recording files hold them. A new field stops the build until it
// has a place in the format: a body's through its table, any other through a structured binding.
// Stored files must stay readable, so transfer it only if `archive.context.version` is new enough.
namespace thud::bytes {

inline void transfer(detail::Writer& out, std::string& text) {
    out.block(std::as_bytes(std::span{text}));
}

// Names end up in messages.
inline void transfer(detail::Reader& in, std::string& text) {
    for (const std::byte byte : in.block()) {
        require(byte >= std::byte{' '}, "a name holds a control character");
        text.push_back(static_cast<char>(byte));
    }
}

template <class Archive>
void transfer(Archive& archive, Motion& motion) {
    archive.choice(motion, Motion::fixed);
}

template <class Archive>
void transfer(Archive& archive, JointKind& kind) {
    archive.choice(kind, detail::all_joint_kinds.back());
    require(detail::traits_of(kind).since <= archive.context.version, "a kind or mode is unknown");
}

template <class Archive>
void transfer(Archive& archive, DragMode& mode) {
    archive.choice(mode, DragMode::block);
}

template <class Archive>
void transfer(Archive& archive, Release& release) {
    archive.choice(release, Release::dropped);
}

template <class Archive, class Tag>
void transfer(Archive& archive, Handle<Tag>& handle) {
    archive(handle.index, handle.generation);
}

// An angle gives out only a float, but holds a double.
template <class Archive>
void transfer(Archive& archive, Angle& angle) {
    auto value = std::bit_cast<double>(angle);
    archive(value);
    if constexpr (Archive::reads) angle = radians(value);
}

// A pointer means nothing to another process.
template <class Archive>
void transfer(Archive& archive, UserData& user) {
    std::optional<std::uint64_t> id = user.id();
    archive(id);
    if constexpr (Archive::reads) user = id ? UserData::from_id(*id) : UserData{};
}

template <class Archive>
void transfer(Archive& archive, Filter& filter) {
    auto& [group, category, mask, team] = filter;
    archive(group, category, mask);
    if (archive.context.version >= 2) archive(team);
}

template <class Archive>
void transfer(Archive& archive, BodyPart& part) {
    auto& [name, shape, sensor, density, friction, restitution, surface_speed, rolling_resistance,
           category, mask, enabled] = part;
    archive(name, shape, sensor, density, friction, restitution, surface_speed, rolling_resistance,
            category, mask, enabled);
}

template <class Archive>
void transfer(Archive& archive, ForceField& field) {
    auto& [flow, drag, density, pull, pull_radius] = field;
    archive(flow, drag, density, pull, pull_radius);
}

template <class Archive>
void transfer(Archive& archive, ExplosionDef& def) {
    auto& [center, radius, impulse, shielded, mask] = def;
    archive(center, radius, impulse, shielded, mask);
}

template <class Archive>
void transfer(Archive& archive, Cell& cell) {
    archive(cell.column, cell.row);
}

template <class Archive>
void transfer(Archive& archive, Tile& tile) {
    bool solid = tile.is_solid();
    Shape shape = tile.shape();
    archive(solid, shape);
    if constexpr (Archive::reads) tile = solid ? Tile::solid() : Tile::shaped(shape);
}

template <class Archive>
void transfer(Archive& archive, BodyDef& def) {
    detail::for_each_body_field([&](const auto& field) {
        if (field.since <= archive.context.version) archive(field.in_def(def));
    });
}

template <class Archive>
void transfer(Archive& archive, Motor& motor) {
    auto& [spin, max_torque, speed, max_force] = motor;
    archive(spin, max_torque, speed, max_force);
}

template <class Archive>
void transfer(Archive& archive, AngleLimits& limits) {
    archive(limits.min, limits.max);
}

template <class Archive>
void transfer(Archive& archive, TravelLimits& limits) {
    archive(limits.min, limits.max);
}

template <class Archive>
void transfer(Archive& archive, JointDef& def) {
    auto& [kind, body, base, anchor, base_anchor, length, axis, angle, frequency, damping_ratio,
           angle_limits, travel_limits, motor, break_force, break_torque, collide, user, sprung,
           ratio, over, base_over] = def;
    archive(kind, body, base, anchor, base_anchor, length, axis, angle, frequency, damping_ratio,
            angle_limits, travel_limits, motor, collide, user);
    archive.raw(break_force);
    archive.raw(break_torque);
    if (archive.context.version >= 2) archive(sprung, ratio, over, base_over);
}

}  // namespace thud::bytes
