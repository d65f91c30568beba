#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/body.hpp"

namespace thud::native {

/// The widest vector that a block serves. Narrower ones take it in parts.
inline constexpr std::uint32_t block_lanes = 16;

/// The numbers that describe one contact to the solver. A lever is the cross product of a body's
/// arm with the direction of the push.
enum Field : std::uint8_t {
    axis_x,
    axis_y,
    inverse_mass_a,
    inverse_mass_b,
    inverse_inertia_a,
    inverse_inertia_b,
    friction,
    /// One of these two is zero. Bodies in flight bounce at once. One that lands on a body at rest
    /// bounces at the end of the step, when whatever is under that body has taken the blow.
    instant_restitution,
    late_restitution,
    /// The speed that an instant bounce adds, to make up for flight being stepped.
    rebound_gain,
    /// The gap times the acceleration that closes it, for the speed at the moment of impact.
    fall_energy,

    /// How the bodies have moved since the contact was measured, and how much of that is too much.
    drift_x,
    drift_y,
    turn_a,
    turn_b,
    turn_weight_a,
    turn_weight_b,
    drift_limit,
    /// 1 once the world has been told that the pair touches, otherwise 0.
    reported,
    /// From 0 to 1: how far a high-load contact has stiffened. All at once would throw its load
    /// off.
    stiffening,

    /// How a push at one point moves the other, and the second point's mass if the first holds.
    coupling,
    coupled_mass,

    first_direction_field
};

/// A contact pushes in up to three directions. Both points lie on one face, so they share friction.
enum Direction : std::uint8_t { tangent, first_point, second_point, direction_count };

enum DirectionField : std::uint8_t {
    lever_a,
    lever_b,
    effective_mass,
    gap,
    /// In the latest substep.
    impulse,
    /// Over the step so far.
    total_impulse,
    direction_field_count
};

constexpr std::size_t field(Direction direction, DirectionField part) {
    return std::size_t{first_direction_field} + std::size_t{direction} * direction_field_count +
           part;
}

inline constexpr std::size_t field_count = field(direction_count, lever_a);

/// Contacts stored a field at a time. Unused lanes are all zero, and solve to nothing.
struct alignas(64) ContactBlock {
    std::array<std::array<float, block_lanes>, field_count> fields{};
    std::array<std::uint32_t, block_lanes> slot_a{};
    std::array<std::uint32_t, block_lanes> slot_b{};
    std::array<std::uint32_t, block_lanes> contact{};
};

/// One contact's place in a block.
struct Lane {
    ContactBlock& block;
    std::uint32_t index;

    float& operator[](std::size_t which) const { return block.fields[which][index]; }
};

struct LaneKind {
    std::uint8_t point_count = 0;
    /// One pass in each substep is too few for it.
    bool high_load = false;

    friend constexpr bool operator==(LaneKind, LaneKind) = default;
};

inline constexpr std::array<LaneKind, 4> lane_kinds{{{1, false}, {2, false}, {1, true}, {2, true}}};

constexpr std::uint32_t blocks_for(std::uint32_t lane_count) {
    return (lane_count + block_lanes - 1) / block_lanes;
}

/// Lanes that follow each other in one set.
struct Batch {
    ContactBlock* blocks = nullptr;
    std::uint32_t lane_count = 0;
    LaneKind kind{};
};

/// Contacts of one kind, in which no block has a dynamic body twice.
struct LaneSet {
    std::vector<ContactBlock> blocks;
    /// Counts unused lanes too, in the overflow colour.
    std::uint32_t end = 0;
};

struct LaneAddress {
    std::uint32_t position = no_index;
    std::uint8_t color = 0;
    LaneKind kind{};

    [[nodiscard]] bool valid() const { return position != no_index; }
};

/// The contacts being solved, coloured so that no two of a colour share a dynamic body. Within a
/// colour their order cannot matter, so results do not depend on the vector width. Colouring that
/// lasts from step to step is from Catto's "SIMD Matters".
class ContactLanes {
public:
    /// Takes the contacts of a body that has run out of colours, one to a block.
    static constexpr std::uint8_t overflow_color = 32;
    static constexpr std::size_t color_count = overflow_color + 1;

    /// Claims a colour that both bodies have free.
    static std::uint8_t claim_color(Body& a, Body& b);
    static void release_color(std::uint8_t color, Body& a, Body& b);

    /// The new lane is zero but for its contact.
    LaneAddress add(std::uint8_t color, LaneKind kind, std::uint32_t contact);
    void copy(LaneAddress from, LaneAddress to);
    /// Returns the contact that took over the place, or `no_index`.
    std::uint32_t remove(LaneAddress address);

    Lane operator[](LaneAddress address) {
        return lane_of(set(address.color, address.kind), address.position);
    }

    LaneSet& set(std::size_t color, LaneKind kind) { return sets_[color][place_of(kind)]; }

    [[nodiscard]] std::array<float, field_count> fields_at(LaneAddress address) const;

    /// Calls `visit(contact, slot_a, slot_b)` for each contact.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::size_t color = 0; color < color_count; ++color) {
            for (const LaneSet& lanes : sets_[color]) {
                for (std::uint32_t position = 0; position < lanes.end; position += spacing(color)) {
                    const ContactBlock& block = lanes.blocks[position / block_lanes];
                    const std::uint32_t lane = position % block_lanes;
                    visit(block.contact[lane], block.slot_a[lane], block.slot_b[lane]);
                }
            }
        }
    }

private:
    static constexpr std::size_t place_of(LaneKind kind) {
        return kind.point_count - 1 + (kind.high_load ? 2 : 0);
    }

    static constexpr std::uint32_t spacing(std::size_t color) {
        return color == overflow_color ? block_lanes : 1;
    }

    static Lane lane_of(LaneSet& lanes, std::uint32_t position) {
        return {lanes.blocks[position / block_lanes], position % block_lanes};
    }

    std::array<std::array<LaneSet, lane_kinds.size()>, color_count> sets_;
};

}  // namespace thud::native
