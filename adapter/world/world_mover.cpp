#include <thud/mover.hpp>

#include <algorithm>

#include "model/body_checks.hpp"
#include "mover/move.hpp"
#include "support/checks.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace {

void check_options(const MoveOptions& options) {
    detail::check_range("max_slope in degrees", options.max_slope.degrees(), 0, 85);
    detail::check_range("step_height", options.step_height, 0, limits::coordinate);
    if (!(options.max_push_mass >= 0)) {
        detail::refuse("max_push_mass", "zero or more", options.max_push_mass);
    }
    if (!options.up) return;
    detail::check_within("up", *options.up, limits::acceleration);
    if (*options.up == Vec2{}) detail::refuse("up", "a direction", *options.up);
}

}  // namespace

bool MoveResult::hit(BodyId body) const {
    return std::ranges::find(hits(), body, &MoveHit::body) != hits().end();
}

MoveResult move_and_slide(World& world, BodyId body, Vec2 travel, const MoveOptions& options) {
    detail::WorldState& state = detail::WorldAccess::state(world);
    detail::check_motion("move_and_slide", state.bodies.at(body).motion, Motion::kinematic);
    detail::check_point("travel", travel);
    check_options(options);

    detail::Move move{state.movers, body.index, options};
    const MoveResult result = move.run(travel);
    world.move_to(body, result.position);
    state.kinematics.note_slide(body.index);
    record_entry(state, detail::Entry::slide, body);
    detail::MoverMemories& memories = state.movers.memories;
    if (body.index >= memories.size()) memories.resize(std::size_t{body.index} + 1);
    move.remember(memories[body.index]);
    return result;
}

}  // namespace thud
