#pragma once

#include <vector>

#include <thud/limits.hpp>

#include "ccd/time_of_impact.hpp"

namespace thud::detail {

/// Remembers, for each dynamic solid body, its extent and how far it can move before it could be
/// too deep in a wall. So a slow body is swept only while it is being pressed into one.
///
/// It only saves sweeps that would find nothing. No result depends on it, and no snapshot holds it.
class Clearances {
public:
    explicit Clearances(const CcdParts& parts)
        : parts_(parts), caster_(parts.bodies, parts.rules, parts.broad_phase) {}

    /// Valid until it is called for another body.
    [[nodiscard]] const Extent& extent_of(BodyIndex body) {
        if (body >= entries_.size() ||
            entries_[body].shape_revision != parts_.simulation.revisions().of(body)) [[unlikely]] {
            renew(body);
        }
        return entries_[body].extent;
    }

    /// Whether the move in its record, of at most `distance`, is known to be clear of every wall.
    /// Call `extent_of` first.
    [[nodiscard]] bool is_clear(BodyIndex body, float distance) {
        const BodyRecord& record = parts_.bodies[body];
        const Entry& entry = entries_[body];
        const bool current = entry.wall_revision == parts_.simulation.revisions().of_walls();
        if (current && entry.extent.distance(entry.anchor, record.pose) + distance <
                           entry.clearance) [[likely]] {
            return true;
        }
        measure(body, distance);
        return distance < entry.clearance;
    }

private:
    struct Entry {
        Extent extent{};
        /// Where the body was when its clearance was measured.
        Pose anchor{};
        /// In pixels.
        float clearance = 0;
        /// At most how far it was from the nearest wall.
        float gap = limits::coordinate;
        std::uint32_t shape_revision = 0;
        std::uint32_t wall_revision = 0;
    };

    void renew(BodyIndex body);
    void measure(BodyIndex body, float distance);

    CcdParts parts_;
    BodyCaster caster_;
    TurningSweeper sweeper_;
    std::vector<Entry> entries_;
    std::vector<Convex> pieces_;
};

}  // namespace thud::detail
