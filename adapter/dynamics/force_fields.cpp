#include "dynamics/force_fields.hpp"

#include <algorithm>
#include <cmath>

namespace thud::detail {
namespace {

// Free flight moves a body as if all of a step's force came at this share of the step. Taking the
// force where the body is then makes the step symplectic, so an orbit neither grows nor decays.
constexpr float kick_time =
    (SimulationSettings::flight_substeps - 1.0F) / (2 * SimulationSettings::flight_substeps);

const ForceField* field_of(const BodyRecord& record) {
    if (!record.extras || !record.enabled || record.shape.is_empty()) return nullptr;
    const std::optional<ForceField>& field = record.extras->def.field;
    return field ? &*field : nullptr;
}

Vec2 pull_at(const ForceField& field, Vec2 to_center) {
    const Vec2 full = normalized(to_center, {}) * field.pull;
    if (field.pull_radius == 0) return full;
    const float radii = length(to_center) / field.pull_radius;
    return radii < 1 ? full * radii : full / (radii * radii);
}

// The steady force, for each unit of speed, that slows `mass` as much in a step as `drag` does.
// However strong that is, it cannot overshoot.
float drag_over_step(float drag, float mass, float seconds) {
    return mass > 0
               ? static_cast<float>(-std::expm1(-double{drag} / mass * seconds) * mass / seconds)
               : 0;
}

Push within_limits(const Push& push, const MassProperties& mass) {
    if (!std::isfinite(sum_norm(push.force) + push.torque)) return {};
    const float max_torque = mass.inertia * limits::acceleration;
    return {push.force / std::max(max_norm(push.force) / mass.mass / limits::acceleration, 1.0F),
            std::clamp(push.torque, -max_torque, max_torque)};
}

}  // namespace

void ForceFields::wake_neighbours(BodyIndex body) {
    woken_.clear();
    parts_.contacts.for_each_neighbour(body, [&](BodyIndex other) { woken_.push_back(other); });
    // The order of waking reaches the solver, and that of contacts does not outlast a restore.
    std::ranges::sort(woken_);
    for (const BodyIndex other : woken_) parts_.simulation.wake(other);
}

void ForceFields::wake_within(BodyIndex body) {
    const BodyRecord& source = parts_.bodies[body];
    if (field_of(source) == nullptr) return;
    wake_neighbours(body);
    for (const BodyIndex other : caster_.candidates(body, Layer::dynamic, source.bounds())) {
        if (meet(parts_.bodies[other].bounds(), source.bounds())) parts_.simulation.wake(other);
    }
}

Push ForceFields::push_on(BodyIndex body, const BodyRecord& source, const ForceField& field) {
    const BodyRecord& record = parts_.bodies[body];
    const MassProperties mass = mass_of(record);
    const Velocity velocity = parts_.simulation.velocity(body);
    const SimulationSettings& settings = parts_.simulation.settings();
    const float lead = kick_time * settings.step_seconds;
    const Vec2 center = to_world(record.pose, mass.center) + velocity.linear * lead;

    Push push;
    if (field.pull != 0 && tester_.overlaps(source.placed(), {Shape::point(), {center}})) {
        push.force = pull_at(field, source.pose.position - center) * mass.mass;
    }
    if (field.drag == 0 && field.density == 0) return within_limits(push, mass);

    const Rotation rotation = record.pose.rotation * radians(velocity.angular * lead).rotation();
    const Pose pose{center - rotate(rotation, mass.center), rotation};
    const SharedArea inside =
        clipper_.shared({solid_against(record, source), pose}, source.placed());
    if (inside.area == 0) return within_limits(push, mass);

    const Vec2 arm = rotate(rotation, inside.center - mass.center);
    const Vec2 lift =
        settings.gravity * (-record.material.gravity_scale * field.density * inside.area);
    // Drag meets the least mass across the arm, and turning shares in it. Halving each keeps the
    // two from overshooting together.
    const float least_mass =
        mass.inertia > 0 ? 1 / (1 / mass.mass + 2 * length_squared(arm) / mass.inertia) : mass.mass;
    const Vec2 drag = (field.flow - velocity_at(velocity, arm)) *
                      drag_over_step(field.drag * inside.area, least_mass, settings.step_seconds);
    const float turning_drag =
        -velocity.angular *
        drag_over_step(field.drag * inside.moment, mass.inertia / 2, settings.step_seconds);
    return within_limits(push + Push{lift + drag, cross(arm, lift + drag) + turning_drag}, mass);
}

void ForceFields::apply() {
    for (const BodyIndex index : parts_.bodies.tended()) {
        const BodyRecord& source = parts_.bodies[index];
        const ForceField* field = field_of(source);
        if (field == nullptr) continue;
        if (parts_.simulation.velocity(index) != Velocity{}) wake_within(index);
        const Bounds bounds = source.bounds();
        for (const BodyIndex body : caster_.candidates(index, Layer::dynamic, bounds)) {
            const BodyRecord& record = parts_.bodies[body];
            // An engine's broad phase may also give some that are merely near.
            if (record.pinned || parts_.simulation.asleep(body) || !meet(record.bounds(), bounds))
                continue;
            parts_.loads.add_field_force(body, push_on(body, source, *field));
        }
    }
}

}  // namespace thud::detail
