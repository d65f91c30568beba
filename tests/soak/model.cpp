#include "soak/model.hpp"

#include <algorithm>
#include <cmath>

#include <thud/limits.hpp>

#include "support/invariants.hpp"

namespace thud::test {

void Model::destroy(BodyId body) {
    bodies.erase(body);
    destroyed.push_back(body);
    std::erase_if(joints, [&](const auto& joint) {
        return joint.second.first == body || joint.second.second == body;
    });
}

void Model::hear(const ContactEvent& event) {
    require(event.a.index < event.b.index, "an event's bodies are out of order");
    require(event.approach_speed >= 0, "an approach speed is negative");
    require(std::abs(length(event.normal) - 1) < 0.001F, "an event's normal is not of length 1");
    const Pair pair{event.a, event.b};
    if (event.began()) {
        require(contacts.emplace(pair, event.point).second, "a pair begins twice");
        return;
    }
    const auto begun = contacts.find(pair);
    require(begun != contacts.end(), "a pair ends that did not begin");
    require(begun->second == event.point, "an end does not repeat its begin's point");
    contacts.erase(begun);
}

void Model::drop_broken_joints(const World& world) {
    for (const JointBreak& broken : world.broken_joints()) joints.erase(broken.joint);
}

void Model::check_handles(const World& world) const {
    require(world.body_count() == bodies.size(), "the count of bodies is wrong");
    for (const auto& [body, filter] : bodies) {
        require(world.contains(body) && world.filter(body) == filter, "a body is lost or changed");
    }
    require(world.joints().size() == joints.size(), "the count of joints is wrong");
    for (const auto& joint : joints) require(world.contains_joint(joint.first), "a joint is lost");
    require(destroyed.empty() || !world.contains(destroyed.back()), "a destroyed body is there");
}

void check_speeds(const World& world) {
    // An engine's own units round the limits.
    constexpr float rounding = 1.001F;
    for (const BodyId body : world.bodies()) {
        require(max_norm(world.velocity(body)) <= rounding * limits::speed &&
                    magnitude(world.spin(body).radians()) <= rounding * limits::spin,
                "a body is beyond the limits of speed");
    }
}

void Model::check_contacts(const World& world) const {
    const std::set<Pair> listed = pairs_in_contact(world);
    require(listed.size() == contacts.size(), "the contacts are not those that have begun");
    for (const auto& [a, b] : listed) {
        require(contacts.contains({a, b}), "a contact had no begin");
        require(meet(bodies.at(a), bodies.at(b)), "a contact outlasts its filters");
        require(world.enabled(a) && world.enabled(b), "a disabled body is in contact");
        require(!world.ignored(a, b), "an ignored pair is in contact");
    }
}

std::set<Model::Pair> pairs_in_contact(const World& world) {
    std::set<Model::Pair> pairs;
    for (const BodyContact& contact : world.contacts()) pairs.emplace(contact.a, contact.b);
    return pairs;
}

}  // namespace thud::test
