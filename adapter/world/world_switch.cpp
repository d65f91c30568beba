// Changing a world's backend in place, so that a step that is under way can go on.

#include <memory>
#include <utility>

#include "model/capabilities.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

// It marks as changed only what was so before: two narrow phases may differ about a pair that
// barely overlaps, and testing it again would give an event for bodies that have not moved.
detail::BodyBroadPhase broad_phase_on(Detector& detector, const detail::WorldState& state) {
    detail::BodyBroadPhase broad_phase{state.bodies, detector};
    state.bodies.for_each([&](BodyIndex body) { broad_phase.add(body); });
    broad_phase.forget_changes();
    state.bodies.for_each([&](BodyIndex body) {
        if (state.broad_phase.changed(body)) broad_phase.note_change(body);
    });
    // A broad phase is filled on first use, and by then it would be too late to fail.
    std::vector<BodyIndex> found;
    for (const detail::Layer layer : detail::all_layers) broad_phase.query(layer, {}, found);
    return broad_phase;
}

}  // namespace

void World::switch_backend(const Backend& backend) {
    detail::WorldState& state = *state_;
    Backend next = backend;
    Tuning tuning = detail::checked_tuning(state.config, next);
    state.bodies.for_each([&](BodyIndex body) {
        detail::check_supported(next, definition_of(state.bodies[body], {}));
    });
    state.joints.for_each(
        [&](JointIndex joint) { detail::check_supported(next, state.joints[joint].def); });
    std::unique_ptr<Detector> detector = detail::make_detector(next, state.simulation.settings());
    detail::BodyBroadPhase broad_phase = broad_phase_on(*detector, state);
    state.stock.drop(state);
    state.simulation.switch_to(next, std::move(tuning), state.simulated_contacts());

    // Other parts refer to the broad phase, so the new one has to be at the same address.
    std::destroy_at(&state.broad_phase);
    std::construct_at(&state.broad_phase, std::move(broad_phase));
    state.tester = detail::PairTester{*detector};
    state.detector = std::move(detector);
    state.ccd.set_backend(next);
    state.config.backend = next.schema.name;
    state.backend = std::move(next);
    // A simulator tells of a parting only if it saw the pair meet.
    state.bodies.for_each([&](BodyIndex body) { state.contacts.mark_dirty(body); });
}

void World::switch_backend(std::string_view name) {
    switch_backend(find_backend(name));
}

Backend World::find_backend(std::string_view name) const {
    if (!state_->backend_finder) {
        throw Error("the world cannot look up the backend '" + std::string(name) +
                    "', since it did not come from make_world");
    }
    return state_->backend_finder(name);
}

}  // namespace thud
