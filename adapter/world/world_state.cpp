#include "world/world_state.hpp"

#include <utility>

namespace thud::detail {
namespace {

std::unique_ptr<Detector> make_detector(const Backend& backend,
                                        const SimulationSettings& settings) {
    std::unique_ptr<Detector> detector = backend.make_detector(settings);
    if (!detector) throw Error("the backend's make_detector returned no detector");
    return detector;
}

}  // namespace

WorldState::WorldState(Config given, const Backend& backend, const SimulationSettings& settings,
                       Tuning tuning)
    : config(std::move(given)),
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
    disturb(body);
    simulation.remove(body);
    proximity.remove(body);
}

void WorldState::disturb(BodyIndex body) {
    simulation.wake(body);
    contacts.for_each_neighbour(body, [&](BodyIndex other) {
        if (rules.simulated(body, other)) simulation.wake(other);
    });
    for (const JointIndex joint : joints.of(body)) simulation.wake(joints[joint].other_than(body));
    contacts.doubt_contacts(body);
    proximity.note_change(body);
}

void WorldState::disturb_surroundings(BodyIndex body) {
    disturb(body);
    const BodyRecord& record = bodies[body];
    const bool immovable_solid = record.enabled && !record.sensor && !record.dynamic();
    if (immovable_solid && !record.shape.empty() && simulation.started() && config.sleep) {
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

}  // namespace thud::detail
