// Editing and finding the parts of bodies.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <thud/detail/names.hpp>

#include "collision/shape_cast.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

namespace {

std::ptrdiff_t place_of_part(const detail::BodyRecord& record, std::string_view name) {
    static const std::vector<BodyPart> none;
    const std::vector<BodyPart>& parts = record.extras ? record.extras->def.parts : none;
    const auto found = std::ranges::find(parts, name, &BodyPart::name);
    if (found != parts.end() && !name.empty()) return found - parts.begin();

    std::vector<std::string> names;
    for (const BodyPart& part : parts) {
        if (!part.name.empty()) names.push_back(part.name);
    }
    throw Error("the body has no part named '" + std::string(name) + "'; " +
                (names.empty() ? "none has a name" : detail::suggestion(name, names)));
}

bool is_solid(const detail::BodyRecord& record, std::string_view name) {
    bool solid = false;
    detail::for_each_part(record, [&](const detail::PartView& part) {
        solid = solid || (part.name == name && !part.sensor);
    });
    return solid && !record.sensor;
}

}  // namespace

void World::add_part(BodyId body, const BodyPart& part) {
    BodyDef def = definition(body);
    def.parts.push_back(part);
    state_->redefine(body.index, def);
    record_edit<Entry::add_part>(*state_, body, part);
}

void World::remove_part(BodyId body, std::string_view name) {
    BodyDef def = definition(body);
    def.parts.erase(def.parts.begin() + place_of_part(state_->bodies[body.index], name));
    const std::string kept{name};
    state_->redefine(body.index, def);
    record_edit<Entry::remove_part>(*state_, body, kept);
}

void World::set_part_enabled(BodyId body, std::string_view name, bool enabled) {
    BodyDef def = definition(body);
    BodyPart& part = def.parts.begin()[place_of_part(state_->bodies[body.index], name)];
    if (std::exchange(part.enabled, enabled) == enabled) return;
    if (part.sensor) {
        // No engine has it, so an attack's hit box disturbs no contact.
        state_->bodies.redefine(body.index, def);
    } else {
        state_->redefine(body.index, def);
    }
    record_edit<Entry::set_part_enabled>(*state_, body, part.name, enabled);
}

void World::set_parts(BodyId body, const std::vector<BodyPart>& parts) {
    BodyDef def = definition(body);
    def.parts = parts;
    state_->redefine(body.index, def);
    record_edit<Entry::set_parts>(*state_, body, def.parts);
}

std::span<const PartEvent> World::part_events() const {
    return state_->part_events;
}

std::vector<PartOfBody> World::part_contacts(BodyId body, std::string_view name) const {
    static_cast<void>(place_of_part(state_->bodies.at(body), name));
    std::vector<PartOfBody> found;
    for (const PartEvent& touch : state_->part_tracker.touches()) {
        if (touch.a == body && touch.part_a == name) found.push_back({touch.b, touch.part_b});
        if (touch.b == body && touch.part_b == name) found.push_back({touch.a, touch.part_a});
    }
    std::erase_if(found, [&](const PartOfBody& each) {
        return !contains(each.body) || !is_solid(state_->bodies[each.body.index], each.part);
    });
    return found;
}

std::string World::part_at(BodyId body, Vec2 point) const {
    const detail::BodyRecord& record = state_->bodies.at(body);
    detail::check_point("point", point);
    return std::string(detail::part_near(record, to_local(record.pose, point)).name);
}

std::vector<PartOfBody> World::parts_overlapping(const Shape& shape, const Pose& pose,
                                                 const QueryFilter& filter) const {
    detail::check_pose(pose);
    std::vector<BodyIndex>& nearby = state_->found_bodies;
    find_near(state_->bodies, state_->broad_phase, shape.bounds(pose), {}, nearby);
    // The broad phase lacks sensor parts.
    nearby.insert(nearby.end(), state_->bodies.tended().begin(), state_->bodies.tended().end());
    std::ranges::sort(nearby);
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());

    detail::PairTester tester;
    std::vector<PartOfBody> found;
    for (const BodyIndex body : nearby) {
        const detail::BodyRecord& record = state_->bodies[body];
        const BodyId id = state_->bodies.id_of(body);
        if (!record.enabled || id == filter.ignore ||
            filter.group.value_or(record.filter.group) != record.filter.group)
            continue;
        detail::for_each_part(record, [&](const detail::PartView& part) {
            const bool wanted = (part.filter.category & filter.mask) != 0 &&
                                (filter.sensors || !(part.sensor || record.sensor));
            if (wanted && tester.overlaps({part.shape, record.pose}, {shape, pose}))
                found.push_back({id, std::string(part.name)});
        });
    }
    return found;
}

}  // namespace thud
