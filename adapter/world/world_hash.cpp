#include <bit>

#include "world/world_state.hpp"

namespace thud {
namespace {

/// Takes values rather than bytes, so that every platform gets the same result.
class Hasher {
public:
    template <class... Values>
    void add(const Values&... values) {
        (take(values), ...);
    }

    [[nodiscard]] std::uint64_t result() const { return hash_; }

private:
    // Multiplying carries each bit upward, and the shift brings it back down.
    void take(std::uint64_t value) {
        hash_ = (hash_ ^ value) * 0x9E3779B97F4A7C15ULL;
        hash_ ^= hash_ >> 29U;
    }
    void take(std::uint32_t value) { take(std::uint64_t{value}); }
    void take(std::int32_t value) { take(static_cast<std::uint32_t>(value)); }
    void take(bool value) { take(value ? 1U : 0U); }
    // Adding zero makes the two zeros one.
    void take(float value) { take(std::bit_cast<std::uint32_t>(value + 0.0F)); }
    void take(Vec2 v) { add(v.x, v.y); }
    void take(const Pose& pose) { add(pose.position, pose.rotation.cos, pose.rotation.sin); }
    template <class Tag>
    void take(Handle<Tag> handle) {
        add(handle.index, handle.generation);
    }

    std::uint64_t hash_ = 1;
};

void add_body(Hasher& hasher, const detail::WorldState& state, BodyIndex body) {
    const detail::BodyRecord& record = state.bodies[body];
    const detail::Material& material = record.material;
    const Velocity velocity = state.simulation.velocity(body);
    const Bounds bounds = record.shape.bounds();
    hasher.add(state.bodies.id_of(body), record.pose, velocity.linear, velocity.angular,
               state.simulation.asleep(body), state.drags.holds(body));
    hasher.add(static_cast<std::uint32_t>(record.motion), bounds.min, bounds.max, record.sensor,
               record.one_way, record.enabled, record.filter.group, record.filter.category,
               record.filter.mask);
    hasher.add(material.density, material.friction, material.restitution, material.linear_damping,
               material.angular_damping, material.gravity_scale, material.fixed_rotation);

    // A sum, since contacts come in no order.
    std::uint64_t contacts = 0;
    state.contacts.for_each_neighbour(body, [&](BodyIndex other) {
        Hasher one;
        one.add(other, body);
        contacts += one.result();
    });
    hasher.add(contacts);
}

}  // namespace

std::uint64_t World::state_hash() const {
    Hasher hasher;
    hasher.add(step_count(), gravity());
    state_->bodies.for_each([&](BodyIndex body) { add_body(hasher, *state_, body); });
    state_->joints.for_each([&](JointIndex joint) {
        const JointSpec& spec = state_->joints[joint].spec;
        const Motor& motor = state_->joints[joint].def.motor;
        hasher.add(state_->joints.id_of(joint), static_cast<std::uint32_t>(spec.kind), spec.a,
                   spec.b, spec.frame_a, spec.frame_b, spec.length, spec.min, spec.max);
        hasher.add(motor.spin.radians(), motor.max_torque, motor.speed, motor.max_force);
    });
    return hasher.result();
}

}  // namespace thud
