// Taking a snapshot.

#include <thud/snapshot.hpp>

#include "mover/move.hpp"
#include "snapshots/world_image.hpp"

namespace thud {
namespace {

using detail::WorldImage;
using detail::WorldState;

void save_bodies(const World& world, WorldState& state, WorldImage& image) {
    image.body_slots = state.bodies.slots();
    image.bodies.reserve(state.bodies.size());
    state.bodies.for_each([&](BodyIndex body) {
        const detail::BodyRecord& record = state.bodies[body];
        image.bodies.push_back({.def = world.definition(state.bodies.id_of(body)),
                                .rotation = record.pose.rotation,
                                .previous = record.previous,
                                .moved_in_last_step = state.moved_in_last_step(body),
                                .pinned = record.pinned,
                                .changed = state.proximity.changed(body),
                                .may_be_fast = state.fast_bodies.suspected(body)});
        image.bodies.back().def.angle = {};
        state.rules.ignored().for_each_partner(body, [&](BodyIndex other) {
            if (body < other) image.ignored.push_back({body, other});
        });
    });
}

}  // namespace

const Config& Snapshot::config() const {
    return image_->config;
}

std::uint64_t Snapshot::step_count() const {
    return image_->step_count;
}

Snapshot World::snapshot() const {
    WorldState& state = *state_;
    auto image = std::make_shared<WorldImage>(
        WorldImage{.config = state.config,
                   .step_count = state.step_count,
                   .clock = state.clock.save(),
                   .joint_slots = state.joints.slots(),
                   .meetings = state.rules.one_way().save(),
                   .contacts = state.contacts.save(),
                   .kinematics = state.kinematics.save(),
                   .loads = state.loads.save(),
                   .holds = state.drags.save(),
                   .disturbed_regions = state.disturbed_regions,
                   .simulation = state.simulation.save(),
                   .simulator_memory = state.simulation.save_memory()});
    save_bodies(*this, state, *image);
    state.joints.for_each([&](JointIndex joint) { image->joints.push_back(state.joints[joint]); });
    if (state.movers) {
        for (const detail::MoverMemory& memory : state.movers->memories) {
            if (contains(memory.mover)) image->movers.push_back(memory);
        }
    }
    return Snapshot{std::move(image)};
}

}  // namespace thud
