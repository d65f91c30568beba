#include "world/world_state.hpp"
#include "model/body_checks.hpp"
#include "model/capabilities.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace thud::detail {

std::unique_ptr<Detector> make_detector(const Backend& backend,
                                        const SimulationSettings& settings) {
    std::unique_ptr<Detector> detector = backend.make_detector(settings);
    if (!detector) throw Error("the backend's make_detector returned no detector");
    return detector;
}

WorldState::WorldState(Config given, const Backend& engine, const SimulationSettings& settings,
                       Tuning tuning)
    : config(std::move(given)),
      backend(engine),
      detector(make_detector(backend, settings)),
      simulation(backend, settings, std::move(tuning), bodies, joints, rules) {
    rules.look_in(broad_phase);
}

void WorldState::attach(BodyIndex body) {
    assert(bodies[body].alive() && !simulation.holds(body));
    broad_phase.add(body);
    simulation.add(body);
    loads.track(body);
    if (bodies[body].dynamic()) ccd.add_candidate(body);
    note_placement(body);
}

void WorldState::note_placement(BodyIndex body) {
    waker.wake_surroundings(body);
    fields.wake_within(body);
    seams.note_placement(body);
    jams.note_placement(body);
}

void WorldState::detach(BodyIndex body) {
    assert(bodies[body].alive());
    bodies.note_edit(body);
    release_drag(body, Release::dropped);
    ccd.forget(body);
    jams.forget(body);
    kinematics.release_from_sprite(body);
    moves.note_removal();
    waker.wake_neighbours(body);
    fields.wake_within(body);
    simulation.remove(body);
    broad_phase.remove(body);
}

void WorldState::release_drag(BodyIndex body, Release release) {
    if (drags.release(body, release)) ccd.add_candidate(body);
}

void WorldState::set_enabled(BodyIndex body, bool enabled) {
    if (bodies[body].enabled == enabled) return;
    detach(body);
    contacts.end_contacts(body);
    bodies[body].enabled = enabled;
    attach(body);
}

void WorldState::redefine(BodyIndex body, const BodyDef& def) {
    check_fields(def);
    check_supported(backend, def);
    const BodyRecord& record = bodies[body];
    const bool was_empty = record.shape.is_empty();
    const bool had_field = record.extras && record.extras->def.field;
    bodies.redefine(body, def);

    if (record.shape.is_empty() != was_empty) {
        broad_phase.remove(body);
        broad_phase.add(body);
    }
    simulation.update_properties(body);
    simulation.update_pieces(body);
    note_placement(body);
    if (had_field) fields.wake_neighbours(body);
}

void WorldState::clear_events() {
    events.clear();
    part_events.clear();
    hits.clear();
    broken_joints.clear();
    broken_bodies.clear();
}

std::vector<IdPair> WorldState::simulated_contacts() const {
    std::vector<IdPair> pairs;
    bodies.for_each_actor([&](BodyIndex body) {
        contacts.for_each_neighbour(body, [&](BodyIndex other) {
            const bool is_first = body < other || !bodies.actors().contains(other);
            if (is_first && rules.simulated(body, other)) pairs.push_back({body, other});
        });
    });
    return pairs;
}

}  // namespace thud::detail
