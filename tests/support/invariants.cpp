#include "support/invariants.hpp"

#include <cmath>

#include <thud/detail/consistency.hpp>

namespace thud::test {
namespace {

bool finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

bool finite(const Pose& pose) {
    return finite(pose.position) && finite(Vec2{pose.rotation.cos, pose.rotation.sin});
}

void check_hits(const World& world) {
    for (const ContactHit& hit : world.hits()) {
        require(finite(hit.point) && finite(hit.normal) && finite(hit.velocity_a + hit.velocity_b),
                "a hit is not finite");
        require(hit.a.index < hit.b.index && hit.speed > 0 && hit.impulse > 0 &&
                    std::isfinite(hit.impulse),
                "a hit cannot be");
    }
    for (const BodyContact& contact : world.contacts()) {
        const float force = world.contact_force(contact.a, contact.b);
        require(std::isfinite(force) && force >= 0, "a contact's force is negative or not finite");
    }
}

}  // namespace

void check_invariants(const World& world) {
    detail::check_consistency(world);
    for (const BodyId body : world.bodies()) {
        require(finite(world.pose(body)) && finite(world.drawn_pose(body)), "a pose is not finite");
        require(finite(world.velocity(body)) && std::isfinite(world.spin(body).radians()),
                "a velocity is not finite");
    }
    for (const JointId joint : world.joints()) {
        const JointState state = world.joint_state(joint);
        require(finite(state.anchor) && finite(state.base_anchor), "an anchor is not finite");
        require(finite(state.force) && std::isfinite(state.torque), "a joint's load is not finite");
    }
    for (const BodyContact& contact : world.contacts()) {
        require(finite(contact.point) && finite(contact.normal) && std::isfinite(contact.depth),
                "a contact is not finite");
    }
    if (world.config().measure_contacts) check_hits(world);
    for (const ContactEvent& event : world.events()) {
        require(finite(event.point) && finite(event.normal) && std::isfinite(event.approach_speed),
                "an event is not finite");
    }
}

}  // namespace thud::test
