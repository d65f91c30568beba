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
    for (const ContactEvent& event : world.events()) {
        require(finite(event.point) && finite(event.normal) && std::isfinite(event.approach_speed),
                "an event is not finite");
    }
}

}  // namespace thud::test
