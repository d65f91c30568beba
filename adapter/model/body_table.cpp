#include "model/body_table.hpp"

#include <cassert>
#include <string>

#include <thud/error.hpp>

#include "model/body_fields.hpp"
#include "shapes/geometry.hpp"
#include "support/counts.hpp"

namespace thud::detail {
namespace {

struct AnyValue {
    template <class T>
    operator T() const;  // NOLINT(google-explicit-constructor): it stands for any member
};

template <std::size_t... places>
constexpr bool def_has_members(std::index_sequence<places...> /*count*/) {
    return requires {
        BodyDef{(static_cast<void>(places), AnyValue{})...};
    };
}

// The filter is one member and three rows.
constexpr std::size_t members_with_rows = std::tuple_size_v<decltype(body_fields)> - 2;
static_assert(def_has_members(std::make_index_sequence<members_with_rows>{}) &&
                  !def_has_members(std::make_index_sequence<members_with_rows + 1>{}),
              "each member of BodyDef needs a row in model/body_fields.hpp");

std::size_t checked_sum(std::size_t pieces, const Shape& shape) {
    pieces += pieces_in_world(shape);
    check_count(pieces, limits::world_pieces, "convex pieces in a world");
    return pieces;
}

}  // namespace

BodyDef definition_of(const BodyRecord& record, const Velocity& velocity) {
    BodyDef def{.position = record.pose.position,
                .angle = angle_of(record.pose.rotation),
                .velocity = velocity.linear,
                .spin = radians(velocity.angular)};
    for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (Field::is_stored) field.in_def(def) = field.in_record(record);
    });
    return def;
}

MassProperties mass_of(const BodyRecord& record) {
    const MassProperties unit = mass_of(record.shape);
    const Material& material = record.material;
    return {unit.mass * material.density, unit.center,
            material.fixed_rotation ? 0 : unit.inertia * material.density};
}

Vec2 center_of_mass(const BodyRecord& record) {
    return record.dynamic() ? to_world(record.pose, mass_of(record.shape).center)
                            : record.pose.position;
}

BodyIndex BodyTable::add(const BodyDef& def) {
    check_count(size() + 1, limits::bodies, "bodies in a world");
    pieces_ = checked_sum(pieces_, def.shape);
    if (free_.empty()) {
        records_.emplace_back();
        free_.push_back(static_cast<BodyIndex>(records_.size() - 1));
    }
    const BodyIndex index = free_.back();
    free_.pop_back();

    const Pose pose{def.position, def.angle.rotation()};
    const bool locked = def.fixed_rotation && def.motion == Motion::dynamic;
    BodyRecord& record = records_[index];
    record = {.pose = pose,
              .previous = pose,
              .velocity = {def.velocity, locked ? 0 : def.spin.radians()},
              .generation = record.generation + 1};
    for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (Field::is_stored) field.in_record(record) = field.in_def(def);
    });
    assert(record.alive());
    return index;
}

void BodyTable::set_shape(BodyIndex index, const Shape& shape) {
    assert(records_[index].alive());
    pieces_ = checked_sum(pieces_ - pieces_in_world(records_[index].shape), shape);
    records_[index].shape = shape;
}

void BodyTable::remove(BodyIndex index) {
    assert(records_[index].alive() && pieces_ >= pieces_in_world(records_[index].shape));
    pieces_ -= pieces_in_world(records_[index].shape);
    records_[index] = {.generation = records_[index].generation + 1};
    free_.push_back(index);
    ++removal_count_;
}

void BodyTable::refuse_handle(BodyId id) {
    if (!id) throw Error("the body handle is null: it did not come from World::create");
    throw Error("the body handle (index " + std::to_string(id.index) + ", generation " +
                std::to_string(id.generation) +
                ") is stale: its body was destroyed, or is in another world");
}

}  // namespace thud::detail
