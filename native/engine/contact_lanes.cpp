#include "engine/contact_lanes.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace thud::native {

std::uint8_t ContactLanes::claim_color(Body& a, Body& b) {
    ++a.lane_count;
    ++b.lane_count;
    const std::uint32_t taken = a.colors | b.colors;
    if (~taken == 0) return overflow_color;
    // Contacts with immovable bodies are solved last, so that nothing ends up pushed into a wall.
    const int color =
        a.dynamic() && b.dynamic() ? std::countr_one(taken) : 31 - std::countl_one(taken);
    if (a.dynamic()) a.colors |= 1U << color;
    if (b.dynamic()) b.colors |= 1U << color;
    return static_cast<std::uint8_t>(color);
}

void ContactLanes::release_color(std::uint8_t color, Body& a, Body& b) {
    assert(a.lane_count > 0 && b.lane_count > 0);
    --a.lane_count;
    --b.lane_count;
    if (color == overflow_color) return;
    a.colors &= ~(1U << color);
    b.colors &= ~(1U << color);
}

LaneAddress ContactLanes::add(std::uint8_t color, LaneKind kind, std::uint32_t contact,
                              IdPair colliders) {
    assert(color < color_count && (kind.point_count == 1 || kind.point_count == 2));
    ++counts_[kind.level];
    changed_ = true;
    LaneSet& lanes = set(color, kind);
    const std::uint32_t position = lanes.end++;
    if (position / block_lanes == lanes.blocks.size()) lanes.blocks.emplace_back();
    const Lane lane = lane_of(lanes, position);
    lane.block.contact[lane.index] = contact;
    lane.block.colliders[lane.index] = colliders;
    return {position, color, kind};
}

void ContactLanes::copy(LaneAddress from, LaneAddress to) {
    const Lane source = (*this)[from];
    const Lane target = (*this)[to];
    for (std::size_t which = 0; which < field_count; ++which) target[which] = source[which];
    target.block.slot_a[target.index] = source.block.slot_a[source.index];
    target.block.slot_b[target.index] = source.block.slot_b[source.index];
}

std::array<float, field_count> ContactLanes::fields_at(LaneAddress address) const {
    const LaneSet& lanes = sets_[address.kind.level][address.color][address.kind.point_count - 1];
    const ContactBlock& block = lanes.blocks[address.position / block_lanes];
    std::array<float, field_count> fields{};
    for (std::size_t which = 0; which < field_count; ++which) {
        fields[which] = block.fields[which][address.position % block_lanes];
    }
    return fields;
}

std::vector<std::uint32_t> ContactLanes::contacts() const {
    std::vector<std::uint32_t> ids;
    for (std::uint8_t level = 0; level < level_count; ++level) {
        for_each_set(*this, level, [&](const LaneSet& lanes, LaneKind) {
            for (std::uint32_t position = 0; position < lanes.end; ++position) {
                ids.push_back(lanes.blocks[position / block_lanes].contact[position % block_lanes]);
            }
        });
    }
    return ids;
}

std::uint32_t ContactLanes::remove(LaneAddress address) {
    assert(address.position < set(address.color, address.kind).end);
    LaneSet& lanes = set(address.color, address.kind);
    --counts_[address.kind.level];
    changed_ = true;
    --lanes.end;
    const Lane hole = lane_of(lanes, address.position);
    const Lane last = lane_of(lanes, lanes.end);
    const auto fill_hole = [&](auto& into, auto& from) {
        into[hole.index] = from[last.index];
        from[last.index] = {};
    };
    for (std::size_t which = 0; which < field_count; ++which) {
        fill_hole(hole.block.fields[which], last.block.fields[which]);
    }
    fill_hole(hole.block.slot_a, last.block.slot_a);
    fill_hole(hole.block.slot_b, last.block.slot_b);
    fill_hole(hole.block.contact, last.block.contact);
    fill_hole(hole.block.colliders, last.block.colliders);
    return address.position == lanes.end ? no_index : hole.block.contact[hole.index];
}

}  // namespace thud::native
