#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include <thud/geometry/bytes.hpp>

#include "engine/state.hpp"

// What saving and loading the solver cache share. It names things by their place in the scene,
// never by where they are stored, so it does not depend on the vector width or the threads.
namespace thud::native {

/// Raise it with any change to what is saved or to what that means, or to the pieces that a shape
/// is cut into. Older files then open without their cache.
inline constexpr std::uint32_t solver_cache_version = 4;

/// Those of the bodies that are not fixed, by body, batch and ordinal.
inline std::vector<std::uint32_t> colliders_in_scene_order(const State& state) {
    std::vector<std::uint32_t> ids;
    state.movable.for_each([&](BodyIndex index) {
        const Body& body = state.bodies[index];
        const auto first = static_cast<std::ptrdiff_t>(ids.size());
        for (auto id = body.first_collider; id != no_index; id = state.colliders[id].next) {
            ids.push_back(id);
        }
        std::ranges::sort(ids.begin() + first, ids.end(), {}, [&](std::uint32_t id) {
            return std::tuple{state.colliders[id].batch, state.colliders[id].ordinal};
        });
    });
    return ids;
}

// Structured bindings take these apart, so that a new field stops the build until it is either
// saved or known to follow from the rest.

template <class Archive, class AnyBody>
void transfer_body(Archive& archive, AnyBody& body) {
    [[maybe_unused]] auto& [center, rotation, local_center, reach, turn_reach, leeway, slot,
                            first_collider, lane_count, motion, supported, rebounding,
                            refinable_now, level, acceleration, angular_acceleration, inverse_mass,
                            inverse_inertia, root_friction, restitution, gravity_scale,
                            slow_seconds, next_push, next_asleep, colors, joint_count, wall_count] =
        body;
    archive(center.x, center.y, rotation, reach, turn_reach, leeway, slow_seconds, next_push,
            next_asleep, supported, rebounding, refinable_now, level);
}

template <class Archive, class AnyJoint>
void transfer_joint(Archive& archive, AnyJoint& joint) {
    [[maybe_unused]] auto& [spec, in_use, active, in_weld_tree, stiffness, measured_length,
                            coupling_now, applied, wheel_drive, limit_total, start, load] = joint;
    archive(stiffness, applied.x, applied.y, applied.on_a, applied.on_b, wheel_drive,
            coupling_now.error, load.force, load.torque);
}

template <class Archive, class AnyContact>
void transfer_contact(Archive& archive, AnyContact& contact) {
    [[maybe_unused]] auto& [colliders, lane, watch_slot, is_reported, warm_start] = contact;
    auto& [axis, first_lever, impulses, tangent_impulse, rolled, compressions, count] = warm_start;
    archive(is_reported, axis, first_lever, impulses, tangent_impulse, rolled, compressions, count);
}

}  // namespace thud::native
