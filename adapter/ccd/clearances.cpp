#include "ccd/clearances.hpp"

#include <array>

namespace thud::detail {

void Clearances::renew(BodyIndex body) {
    if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
    entries_[body] = {.extent = measured_extent(parts_.bodies[body], pieces_),
                      .shape_revision = parts_.simulation.revisions().of(body)};
}

void Clearances::measure(BodyIndex body, float distance) {
    // A longer look lasts for more steps, and takes in more pieces.
    constexpr float steps_ahead = 16;
    constexpr std::array layers{Layer::fixed, Layer::kinematic};
    const BodyRecord& record = parts_.bodies[body];
    Entry& entry = entries_[body];
    const Extent& extent = entry.extent;

    // One that was near a wall probably still is.
    float gap = std::min(2 * extent.core_radius + steps_ahead * distance,
                         4 * (std::max(entry.gap, 0.0F) + distance));
    const Bounds bounds = record.bounds();
    for (const BodyIndex other : caster_.candidates(body, layers, grown(bounds, gap))) {
        const BodyRecord& wall = parts_.bodies[other];
        if (!is_wall(wall) || wall.one_way) continue;
        gap = std::min(gap, sweeper_.least_gap(wall.placed_solid(), record.placed_solid(),
                                               std::max(gap, 0.0F)));
    }
    const float rounding = 2 * sweep_depth + 4 * rounding_at(largest_coordinate(bounds));
    // The core's centre is at least its radius inside the outline.
    const float room = std::min(extent.safe_depth(), extent.core_radius - extent.core_gap());
    entry.gap = gap;
    entry.anchor = record.pose;
    entry.clearance = gap + room - rounding;
    entry.wall_revision = parts_.simulation.revisions().of_walls();
}

}  // namespace thud::detail
