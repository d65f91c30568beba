#include "model/body_table.hpp"

#include <string>

#include <thud/error.hpp>

#include "shapes/geometry.hpp"
#include "support/counts.hpp"

namespace thud::detail {
namespace {

std::size_t checked_sum(std::size_t pieces, const Shape& shape) {
    pieces += pieces_in_world(shape);
    check_count(pieces, limits::world_pieces, "convex pieces in a world");
    return pieces;
}

}  // namespace

Material material_of(const BodyDef& def) {
    return {def.density,         def.friction,      def.restitution,   def.linear_damping,
            def.angular_damping, def.gravity_scale, def.fixed_rotation};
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
              .generation = record.generation + 1,
              .motion = def.motion,
              .sensor = def.sensor,
              .one_way = def.one_way,
              .seamless = def.seamless,
              .enabled = def.enabled,
              .shape = def.shape,
              .filter = def.filter,
              .material = material_of(def),
              .user = def.user};
    return index;
}

void BodyTable::set_shape(BodyIndex index, const Shape& shape) {
    pieces_ = checked_sum(pieces_ - pieces_in_world(records_[index].shape), shape);
    records_[index].shape = shape;
}

void BodyTable::remove(BodyIndex index) {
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
