#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <thud/body.hpp>
#include <thud/geometry/index_set.hpp>
#include <thud/geometry/pool.hpp>
#include <thud/geometry/simulation.hpp>

#include "model/body_extras.hpp"
#include "model/slots.hpp"
#include "shapes/geometry.hpp"
#include "shapes/pair_tester.hpp"
#include "shapes/primitive.hpp"
#include "support/prefetch.hpp"

namespace thud::detail {

/// The fields of `BodyDef` that say how a body responds, rather than where or what it is.
struct Material {
    float density = 1;
    float friction = 0;
    float restitution = 0;
    float linear_damping = 0;
    float angular_damping = 0;
    float gravity_scale = 1;
    bool fixed_rotation = false;
};

/// All that the world knows of a body, which is enough to make it again on any backend.
struct BodyRecord {
    Pose pose{};
    /// Where it was before the step `moved_in_step`.
    Pose previous{};
    /// Out of date while a simulator holds the body as dynamic.
    Velocity velocity{};
    /// Odd while the body lives.
    std::uint32_t generation = 0;
    /// The low bits of the step count.
    std::uint32_t moved_in_step = 0;
    Motion motion = Motion::dynamic;
    bool sensor = false;
    bool one_way = false;
    bool seamless = false;
    bool enabled = false;
    /// It has been found next to another fixed body, so its contacts may be in seams.
    bool abuts = false;
    /// Held in place by a drag.
    bool pinned = false;
    /// Whether it is in the list behind `World::moved`.
    bool listed_as_moved = false;
    /// With its solid parts, if it has any.
    Shape shape{};
    Filter filter{};
    /// Null for most bodies.
    std::shared_ptr<const BodyExtras> extras{};
    Material material{};
    UserData user{};

    [[nodiscard]] bool alive() const { return generation % 2 == 1; }
    [[nodiscard]] bool dynamic() const { return motion == Motion::dynamic; }
    [[nodiscard]] bool has_parts() const { return extras && !extras->def.parts.empty(); }
    [[nodiscard]] bool has_part_filters() const { return extras && extras->has_part_filters; }
    [[nodiscard]] bool adjoins() const { return (seamless || abuts) && motion == Motion::fixed; }
    [[nodiscard]] PlacedShape placed() const { return {shape, pose}; }
    [[nodiscard]] PlacedShape placed_solid() const { return {solid_of(shape), pose}; }
    [[nodiscard]] Bounds bounds() const {
        const Geometry* geometry = ShapeAccess::geometry(shape);
        if (geometry != nullptr) return geometry->bounds(pose);
        return bounds_of(ShapeAccess::primitive(shape), pose);
    }

    /// Whether the body covers more than its own thickness by moving this far.
    [[nodiscard]] bool outruns_itself(Vec2 travel) const {
        constexpr float min_thickness = 0.1F;
        const float distance = std::abs(travel.x) + std::abs(travel.y);
        if (distance <= 2 * inner_radius(ShapeAccess::primitive(shape))) return false;
        if (distance <= min_thickness || shape.is_empty()) return false;
        const Vec2 size = shape.bounds().size();
        return distance > std::min(size.x, size.y);
    }
};

/// What would make the body as it is now. A simulator may know its velocity better than its record.
[[nodiscard]] BodyDef definition_of(const BodyRecord& record, const Velocity& velocity);
/// With the body's density and parts, and zero inertia if its rotation is fixed.
[[nodiscard]] MassProperties mass_of(const BodyRecord& record);

/// In the world. A body that is not dynamic turns about its position.
[[nodiscard]] Vec2 center_of_mass(const BodyRecord& record);

/// The records, and the handles to them.
class BodyTable {
public:
    /// `def` is valid. These two throw `Error`, and change nothing, if the world is full.
    BodyIndex add(const BodyDef& def);
    /// Takes the shape and the extras.
    void redefine(BodyIndex index, const BodyDef& def);
    void remove(BodyIndex index);

    [[nodiscard]] bool contains(BodyId id) const {
        return id.index < records_.size() && records_[id.index].generation == id.generation &&
               records_[id.index].alive();
    }

    /// Throws `Error` for a stale handle.
    [[nodiscard]] BodyIndex index_of(BodyId id) const {
        if (!contains(id)) refuse_handle(id);
        return id.index;
    }

    [[nodiscard]] BodyId id_of(BodyIndex index) const {
        return {index, records_[index].generation};
    }

    BodyRecord& operator[](BodyIndex index) {
        assert(index < records_.size());
        return records_[index];
    }
    const BodyRecord& operator[](BodyIndex index) const {
        assert(index < records_.size());
        return records_[index];
    }
    BodyRecord& at(BodyId id) { return records_[index_of(id)]; }

    [[nodiscard]] std::size_t size() const { return records_.size() - free_.size(); }

    /// Living or not.
    [[nodiscard]] std::size_t slot_count() const { return records_.size(); }
    /// Of the actors alone.
    [[nodiscard]] Slots slots() const;
    /// For an empty table. Each `add` then fills the next of the living slots.
    void lay_out(const Slots& slots) {
        assert(records_.empty());
        lay_out_slots(slots, records_, free_);
        for (BodyIndex index = 0; index < records_.size(); ++index) actors_.insert(index);
    }

    /// The same for a table whose actors are all gone. `slots` is for those at `indexes`.
    void lay_out(const Slots& slots, std::span<const BodyIndex> indexes, std::size_t slot_count);

    /// The slots that are not *scenery*: fixed bodies that a snapshot need not save, because they
    /// are as they were when it last took stock of them.
    [[nodiscard]] const IndexSet& actors() const { return actors_; }
    void note_edit(BodyIndex index) {
        if (index < records_.size()) actors_.insert(index);
    }
    void make_scenery(BodyIndex index) {
        assert(records_[index].alive() && records_[index].motion == Motion::fixed);
        actors_.erase(index);
    }
    /// Calls `visit(index)` for each actor that lives, in order.
    template <class Visit>
    void for_each_actor(Visit&& visit) const {
        actors_.for_each([&](BodyIndex index) {
            if (records_[index].alive()) visit(index);
        });
    }

    /// The bodies whose extras need something done in each step, in order.
    [[nodiscard]] std::span<const BodyIndex> tended() const { return tended_; }
    /// While it stays the same, no handle goes stale.
    [[nodiscard]] std::uint64_t removal_count() const { return removal_count_; }

    /// Starts to load what a pair test reads of a body.
    void prefetch(BodyIndex index) const {
        detail::prefetch(&records_[index].pose);
        detail::prefetch(&records_[index].shape);
        detail::prefetch(&records_[index].filter.mask);
    }

    /// Calls `visit(index)` for each living body, in order.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (BodyIndex index = 0; index < records_.size(); ++index) {
            if (records_[index].alive()) visit(index);
        }
    }

private:
    [[noreturn]] static void refuse_handle(BodyId id);
    void set_shape(BodyIndex index, const Shape& shape);
    void set_extras(BodyIndex index, std::shared_ptr<const BodyExtras> extras);

    std::vector<BodyRecord> records_;
    std::vector<BodyIndex> free_;
    std::vector<BodyIndex> tended_;
    IndexSet actors_;
    std::size_t pieces_ = 0;
    std::uint64_t removal_count_ = 0;
};

}  // namespace thud::detail
