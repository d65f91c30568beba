#include "ccd/landings.hpp"

namespace thud::detail {

void Landings::lift(BodyIndex body) {
    // In pixels. The engine is to find the two touching.
    constexpr float bite = 0.05F;
    BodyRecord& record = parts_.bodies[body];
    const Vec2 travel = record.pose.position - record.previous.position;
    if (sum_norm(travel) <= max_depth() || !parts_.joints.of(body).empty()) return;
    for (const BodyIndex other : caster_.candidates(body, Layer::fixed, record.bounds())) {
        const BodyRecord& wall = parts_.bodies[other];
        if (wall.one_way) continue;
        const auto found =
            tester_.separation(placed_against(wall, record), placed_against(record, wall), 0);
        if (!found) continue;
        const float depth = -found->gap;
        const float approach = -dot(travel, found->normal);
        // Any more than this step's approach is an overlap that it began with.
        if (depth <= max_depth() || depth > approach + bite) continue;

        Velocity velocity = parts_.simulation.velocity(body);
        const Vec2 fall = parts_.fall_of(body) * (parts_.step_seconds() * depth / approach);
        velocity.linear -= found->normal * dot(fall, found->normal);
        record.pose.position += found->normal * (depth - bite);
        parts_.simulation.update_pose(body);
        parts_.simulation.set_velocity(body, velocity);
        parts_.broad_phase.note_change(body);
        parts_.contacts.note_passing_contact({.a = other,
                                              .b = body,
                                              .point = found->point,
                                              .axis = found->normal,
                                              .relative_velocity = velocity.linear});
    }
}

}  // namespace thud::detail
