#include "ccd/landings.hpp"

namespace thud::detail {

void Landings::lift(BodyIndex body) {
    BodyRecord& record = parts_.bodies[body];
    const Vec2 travel = record.pose.position - record.previous.position;
    if (sum_norm(travel) <= max_depth() || !parts_.joints.of(body).empty()) return;
    for (const BodyIndex other : caster_.candidates(body, Layer::fixed, record.bounds())) {
        const BodyRecord& wall = parts_.bodies[other];
        // What bounces comes back from where it is, and lifting it would change its energy.
        if (wall.one_way || std::max(wall.material.restitution, record.material.restitution) > 0)
            continue;
        const auto found =
            tester_.separation(placed_against(wall, record), placed_against(record, wall), 0);
        if (!found) continue;
        const float depth = -found->gap;
        const float approach = -dot(travel, found->normal);
        // Any more than this step's approach is an overlap that it began with.
        if (depth <= max_depth() || depth > approach + bite) continue;

        record.pose.position += found->normal * (depth - bite);
        parts_.simulation.correct_pose(body);

        parts_.broad_phase.note_change(body);
        parts_.contacts.note_passing_contact(
            {.a = other,
             .b = body,
             .point = found->point,
             .axis = found->normal,
             .relative_velocity = parts_.simulation.velocity(body).linear});
    }
}

}  // namespace thud::detail
