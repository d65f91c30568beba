#include "dynamics/waker.hpp"

#include <algorithm>

namespace thud::detail {

void Waker::wake_neighbours(BodyIndex body) {
    Simulation& simulation = parts_.simulation;
    simulation.wake(body);
    found_.clear();
    parts_.contacts.for_each_neighbour(body, [&](BodyIndex other) {
        if (parts_.rules.simulated(body, other)) found_.push_back(other);
    });
    // The order of waking reaches the solver, and that of contacts does not outlast a restore.
    std::ranges::sort(found_);
    for (const BodyIndex other : found_) simulation.wake(other);
    for (const JointIndex joint : parts_.joints.of(body)) {
        simulation.wake(parts_.joints[joint].other_than(body));
    }
    parts_.contacts.mark_dirty(body);
    parts_.broad_phase.note_change(body);
}

void Waker::wake_surroundings(BodyIndex body) {
    wake_neighbours(body);
    const BodyRecord& record = parts_.bodies[body];
    const bool immovable_solid = record.enabled && !record.sensor && !record.dynamic();
    const bool any_may_sleep = parts_.simulation.started() && parts_.simulation.settings().sleep;
    if (immovable_solid && !record.shape.is_empty() && any_may_sleep) {
        regions_.push_back(record.bounds());
    }
}

void Waker::wake_regions() {
    for (const Bounds& region : regions_) {
        found_.clear();
        parts_.broad_phase.query(Layer::dynamic, region, found_);
        std::ranges::sort(found_);
        for (const BodyIndex body : found_) {
            if (meet(parts_.bodies[body].bounds(), region)) parts_.simulation.wake(body);
        }
    }
    regions_.clear();
}

}  // namespace thud::detail
