#include "model/body_table.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include <thud/error.hpp>

#include "model/body_fields.hpp"
#include "shapes/geometry.hpp"
#include "support/counts.hpp"

namespace thud::detail {

/// Outside the unnamed namespace, where Clang would want its conversion defined.
struct AnyValue {
    template <class T>
    operator T() const;  // NOLINT(google-explicit-constructor): it stands for any member
};

namespace {

template <std::size_t... places>
constexpr bool def_has_members(std::index_sequence<places...> /*count*/) {
    return requires {
        BodyDef{(static_cast<void>(places), AnyValue{})...};
    };
}

// The filter is one member and four rows.
constexpr std::size_t members_with_rows = std::tuple_size_v<decltype(body_fields)> - 3;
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
        if constexpr (Field::is_extra) {
            if (record.extras) field.in_def(def) = field.in_def(record.extras->def);
        }
    });
    if (record.has_parts()) def.shape = record.extras->def.shape;
    return def;
}

MassProperties mass_of(const BodyRecord& record) {
    const Material& material = record.material;
    if (record.extras && record.extras->mass) {
        const MassProperties& given = *record.extras->mass;
        return {given.mass, given.center, material.fixed_rotation ? 0 : given.inertia};
    }
    const MassProperties unit = mass_of(record.shape);
    return {unit.mass * material.density, unit.center,
            material.fixed_rotation ? 0 : unit.inertia * material.density};
}

Vec2 center_of_mass(const BodyRecord& record) {
    return record.dynamic() ? to_world(record.pose, mass_of(record).center) : record.pose.position;
}

BodyIndex BodyTable::add(const BodyDef& def) {
    check_count(size() + 1, limits::bodies, "bodies in a world");
    std::shared_ptr<const BodyExtras> extras = extras_of(def);
    const Shape& whole = def.parts.empty() ? def.shape : extras->whole;
    pieces_ = checked_sum(pieces_, whole);
    if (free_.empty()) {
        records_.emplace_back();
        free_.push_back(static_cast<BodyIndex>(records_.size() - 1));
    }
    const BodyIndex index = free_.back();
    free_.pop_back();
    actors_.insert(index);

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
    record.shape = whole;
    set_extras(index, std::move(extras));
    assert(record.alive());
    return index;
}

Slots BodyTable::slots() const {
    Slots slots{.free = free_};
    actors_.for_each(
        [&](BodyIndex index) { slots.generations.push_back(records_[index].generation); });
    return slots;
}

void BodyTable::lay_out(const Slots& slots, std::span<const BodyIndex> indexes,
                        std::size_t slot_count) {
    assert(slots.generations.size() == indexes.size());
    for (std::size_t index = slot_count; index < records_.size(); ++index)
        actors_.erase(static_cast<BodyIndex>(index));
    records_.resize(slot_count);
    free_ = slots.free;
    for (auto place = static_cast<std::uint32_t>(indexes.size()); place-- > 0;) {
        const BodyIndex index = indexes[place];
        assert(!records_[index].alive());
        records_[index].generation = slots.generations[place] & ~1U;
        actors_.insert(index);
        if (slots.lives(place)) free_.push_back(index);
    }
}

void BodyTable::set_extras(BodyIndex index, std::shared_ptr<const BodyExtras> extras) {
    std::shared_ptr<const BodyExtras>& held = records_[index].extras;
    if (held && held->needs_tending()) tended_.erase(std::ranges::lower_bound(tended_, index));
    held = std::move(extras);
    if (held && held->needs_tending())
        tended_.insert(std::ranges::lower_bound(tended_, index), index);
}

void BodyTable::redefine(BodyIndex index, const BodyDef& def) {
    std::shared_ptr<const BodyExtras> extras = extras_of(def);
    set_shape(index, def.parts.empty() ? def.shape : extras->whole);
    set_extras(index, std::move(extras));
}

void BodyTable::set_shape(BodyIndex index, const Shape& shape) {
    assert(records_[index].alive());
    pieces_ = checked_sum(pieces_ - pieces_in_world(records_[index].shape), shape);
    records_[index].shape = shape;
}

void BodyTable::remove(BodyIndex index) {
    assert(records_[index].alive() && pieces_ >= pieces_in_world(records_[index].shape));
    pieces_ -= pieces_in_world(records_[index].shape);
    set_extras(index, nullptr);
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
