#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <thud/geometry/proxy.hpp>

#include "engine/solver_bodies.hpp"

namespace thud::native {

/// The widest vector that a block serves. Narrower ones take it in parts.
inline constexpr std::uint32_t block_lanes = 16;

/// A contact pushes in up to three directions. Both points lie on one face, so they share friction.
enum Direction : std::uint8_t { second_point, first_point, tangent };

/// A lever is the cross product of a body's arm with the direction of the push.
enum DirectionField : std::uint8_t {
    lever_a,
    lever_b,
    effective_mass,
    /// In the latest substep.
    impulse,
    /// Over the step so far.
    total_impulse,
    /// As the solver sees it: negative only by what its own load has pressed the contact in. The
    /// tangent has neither this nor the next.
    gap,
    /// What the true gap is less than that by.
    overlap,
    direction_field_count
};

/// The numbers that describe one contact to the solver. Those that each substep reads come last,
/// where they lie together in the cache.
enum Field : std::uint8_t {
    /// These three are zero unless a piece has a `PieceSurface`. How fast the bodies slide when
    /// friction holds, the most angular impulse against rolling for each unit of normal impulse,
    /// and the latest.
    belt_speed,
    rolling_lever,
    rolling_impulse,
    restitution,
    /// The heavier body's mass times the square of how far it closes in a substep, as far as the
    /// solver has to absorb that.
    blow,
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
    /// Closing faster than this is an impact. Zero if the contact can have none.
    impact_speed,
    /// How a push at one point moves the other, and the second point's mass if the first holds.
    coupling,
    coupled_mass,
    first_direction_field,
    axis_x = first_direction_field + 2 * int{direction_field_count} + int{gap},
    axis_y,
    inverse_mass_a,
    inverse_mass_b,
    inverse_inertia_a,
    inverse_inertia_b,
    friction,
    /// 1 if both bodies are `refinable`, otherwise 0.
    refinable,
};

inline constexpr std::size_t field_count = refinable + 1;

constexpr std::size_t field(Direction direction, DirectionField part) {
    return std::size_t{first_direction_field} + std::size_t{direction} * direction_field_count +
           part;
}

/// The `drift_limit` of a contact that the next step is to measure again.
inline constexpr float outdated_limit = -1;

/// Contacts stored a field at a time. Unused lanes are all zero, and solve to nothing.
struct alignas(64) ContactBlock {
    std::array<std::array<float, block_lanes>, field_count> fields{};
    std::array<SlotOffset, block_lanes> slot_a{};
    std::array<SlotOffset, block_lanes> slot_b{};
    std::array<std::uint32_t, block_lanes> contact{};
    /// Those of the contact, which spares the narrow phase a look at it.
    std::array<IdPair, block_lanes> colliders{};

    /// A bit for each lane that is to be measured again.
    [[nodiscard]] unsigned outdated() const {
        unsigned bits = 0;
        for (unsigned lane = 0; lane < block_lanes; ++lane)
            bits |= (fields[drift_limit][lane] < 0 ? 1U : 0U) << lane;
        return bits;
    }
};

/// One contact's place in a block.
struct Lane {
    ContactBlock& block;
    std::uint32_t index;

    float& operator[](std::size_t which) const { return block.fields[which][index]; }
    [[nodiscard]] std::uint32_t slot_a() const { return block.slot_a[index].slot(); }
    [[nodiscard]] std::uint32_t slot_b() const { return block.slot_b[index].slot(); }
    [[nodiscard]] std::uint32_t contact() const { return block.contact[index]; }
};

/// For each level: how many parts its islands cut each substep into.
inline constexpr std::array<std::uint32_t, 12> level_divisions{1,  2,  3,  4,  6,  8,
                                                               12, 16, 24, 32, 48, 64};
inline constexpr std::size_t level_count = level_divisions.size();

/// How many times stiffer than at level zero its joints are.
constexpr float joint_stiffness_at(std::size_t level) {
    return static_cast<float>(level_divisions[level] * level_divisions[level]);
}

/// A contact's damping grows only with the divisions, and its stiffness with their square, so a
/// heavy body would spring back from a light one. The finer levels divide their bias rate by this.
constexpr float bias_divisor_at(std::size_t level) {
    return std::max(static_cast<float>(level_divisions[level]) / 4, 1.0F);
}

/// The finest levels are for the heaviest blows, and need still more damping for the same
/// stiffness.
constexpr float softness_divisor_at(std::size_t level) {
    return std::max(static_cast<float>(level_divisions[level]) / 16, 1.0F);
}

constexpr float stiffness_at(std::size_t level) {
    return joint_stiffness_at(level) / bias_divisor_at(level);
}

struct LaneKind {
    std::uint8_t point_count = 0;
    std::uint8_t level = 0;

    friend constexpr bool operator==(LaneKind, LaneKind) = default;
};

constexpr std::uint32_t blocks_for(std::uint32_t lane_count) {
    return (lane_count + block_lanes - 1) / block_lanes;
}

/// Lanes that follow each other in one set.
struct Batch {
    ContactBlock* blocks = nullptr;
    std::uint32_t lane_count = 0;
    LaneKind kind{};
    /// Whether its colour is one of those that contacts with immovable bodies take.
    bool against_walls = false;

    /// Whether its colour is the overflow.
    bool shares_bodies = false;
    /// Whether any lane may have a belt or rolling resistance.
    bool has_surfaces = false;
};

/// Contacts of one kind and colour.
struct LaneSet {
    std::vector<ContactBlock> blocks;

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
    /// Takes the contacts of a body that has run out of colours, which are solved one by one.
    static constexpr std::uint8_t overflow_color = 32;
    static constexpr std::size_t color_count = overflow_color + 1;
    /// Contacts with immovable bodies take colours from the top, and others from the bottom.
    static constexpr std::size_t first_wall_color = overflow_color / 2;

    /// Claims a colour that both bodies have free.
    static std::uint8_t claim_color(Body& a, Body& b);
    static void release_color(std::uint8_t color, Body& a, Body& b);

    /// The new lane is zero but for its contact.
    LaneAddress add(std::uint8_t color, LaneKind kind, std::uint32_t contact, IdPair colliders);
    void copy(LaneAddress from, LaneAddress to);
    /// Returns the contact that took over the place, or `no_index`.
    std::uint32_t remove(LaneAddress address);

    Lane operator[](LaneAddress address) {
        return lane_of(set(address.color, address.kind), address.position);
    }

    LaneSet& set(std::size_t color, LaneKind kind) {
        return sets_[kind.level][color][kind.point_count - 1];
    }

    [[nodiscard]] std::array<float, field_count> fields_at(LaneAddress address) const;

    [[nodiscard]] std::uint32_t count(std::size_t level) const { return counts_[level]; }
    [[nodiscard]] std::uint32_t count() const {
        return std::accumulate(counts_.begin(), counts_.end(), 0U);
    }

    /// Whether a lane has been added or removed since the last call.
    bool take_change() { return std::exchange(changed_, false); }

    /// Calls `visit(lane, kind)` for each contact of the level.
    template <class Visit>
    void for_each(std::uint8_t level, Visit&& visit) {
        for_each_set(*this, level, [&](LaneSet& lanes, LaneKind kind) {
            for (std::uint32_t position = 0; position < lanes.end; ++position) {
                visit(lane_of(lanes, position), kind);
            }
        });
    }

    template <class Visit>
    void for_each(Visit&& visit) {
        for (std::uint8_t level = 0; level < level_count; ++level) for_each(level, visit);
    }

    /// Calls `visit(block, kind)` for each block that is in use.
    template <class Visit>
    void for_each_block(Visit&& visit) {
        for (std::uint8_t level = 0; level < level_count; ++level) {
            for_each_set(*this, level, [&](LaneSet& lanes, LaneKind kind) {
                for (std::uint32_t block = 0; block < blocks_for(lanes.end); ++block)
                    visit(lanes.blocks[block], kind);
            });
        }
    }

    /// In the order of `for_each`.
    [[nodiscard]] std::vector<std::uint32_t> contacts() const;

private:
    template <class Self, class Visit>
    static void for_each_set(Self& self, std::uint8_t level, const Visit& visit) {
        if (self.counts_[level] == 0) return;
        for (std::size_t color = 0; color < color_count; ++color) {
            for (const LaneKind kind : {LaneKind{1, level}, LaneKind{2, level}}) {
                visit(self.sets_[level][color][kind.point_count - 1], kind);
            }
        }
    }

    static Lane lane_of(LaneSet& lanes, std::uint32_t position) {
        return {lanes.blocks[position / block_lanes], position % block_lanes};
    }

    std::array<std::array<std::array<LaneSet, 2>, color_count>, level_count> sets_;
    std::array<std::uint32_t, level_count> counts_{};
    bool changed_ = false;
};

}  // namespace thud::native
