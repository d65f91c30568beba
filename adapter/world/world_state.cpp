#include "world/world_state.hpp"

#include <algorithm>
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
      simulation(backend, settings, std::move(tuning), bodies, joints, rules),
      fast_bodies(*this, backend.sweeps_dynamic_pairs) {
    rules.look_in(proximity);
}

void WorldState::attach(BodyIndex body) {
    proximity.add(body);
    simulation.add(body);
    loads.track(body);
    if (bodies[body].dynamic()) fast_bodies.suspect(body);
    disturb_surroundings(body);
}

void WorldState::detach(BodyIndex body) {
    drags.release(body, Release::dropped);
    fast_bodies.forget(body);
    kinematics.stop_leading(body);
    still_moving = 0;
    disturb(body);
    simulation.remove(body);
    proximity.remove(body);
}

void WorldState::disturb(BodyIndex body) {
    simulation.wake(body);
    neighbours.clear();
    contacts.for_each_neighbour(body, [&](BodyIndex other) {
        if (rules.simulated(body, other)) neighbours.push_back(other);
    });
    // The order of waking reaches the solver, and that of contacts does not outlast a restore.
    std::ranges::sort(neighbours);
    for (const BodyIndex other : neighbours) simulation.wake(other);
    for (const JointIndex joint : joints.of(body)) simulation.wake(joints[joint].other_than(body));
    contacts.doubt_contacts(body);
    proximity.note_change(body);
}

void WorldState::disturb_surroundings(BodyIndex body) {
    disturb(body);
    const BodyRecord& record = bodies[body];
    const bool immovable_solid = record.enabled && !record.sensor && !record.dynamic();
    if (immovable_solid && !record.shape.is_empty() && simulation.started() && config.sleep) {
        disturbed_regions.push_back(record.bounds());
    }
}

void WorldState::set_enabled(BodyIndex body, bool enabled) {
    if (bodies[body].enabled == enabled) return;
    detach(body);
    contacts.end_contacts(body);
    bodies[body].enabled = enabled;
    attach(body);
}

std::vector<IdPair> WorldState::simulated_contacts() const {
    std::vector<IdPair> pairs;
    bodies.for_each([&](BodyIndex body) {
        contacts.for_each_neighbour(body, [&](BodyIndex other) {
            if (body < other && rules.simulated(body, other)) pairs.push_back({body, other});
        });
    });
    return pairs;
}

}  // namespace thud::detail
