#include "dynamics/loads.hpp"

#include <cassert>
#include <utility>

#include "support/checks.hpp"

namespace thud::detail {
namespace {

// Under dv/dt = a - damping * v, a step changes v by this times (a - damping * v) * seconds.
float damped_share(float damping, float seconds) {
    const double decay = double{damping} * seconds;
    return decay > 0 ? static_cast<float>(-std::expm1(-decay) / decay) : 1;
}

// Exactly `from` if the two are equal, so that a steady force is the same at any frame rate.
Push blend(const Push& from, const Push& to, float share) {
    return {from.force + (to.force - from.force) * share,
            from.torque + (to.torque - from.torque) * share};
}

}  // namespace

void Loads::add_force(BodyIndex body, const Push& push, Lasting lasting) {
    add_force_if_awake(body, push, lasting);
    simulation_.wake(body);
}

void Loads::add_force_if_awake(BodyIndex body, const Push& push, Lasting lasting) {
    assert(bodies_[body].dynamic());
    Load load = loads_.contains(body) ? loads_[body] : Load{body};
    Push& part = lasting == Lasting::one_step ? load.for_step : load.for_call;
    part = part + push;
    const Push total = load.for_call + load.for_step;
    const MassProperties mass = mass_of(bodies_[body]);
    check_within("force divided by mass", total.force / mass.mass, limits::acceleration);
    check_finite("torque", total.torque);
    if (mass.inertia > 0) {
        check_range("torque divided by inertia", total.torque / mass.inertia, -limits::acceleration,
                    limits::acceleration);
    }
    loads_[body] = load;
}

bool Loads::is_damped(BodyIndex body) const {
    const Material& material = bodies_[body].material;
    return bodies_[body].dynamic() && (material.linear_damping > 0 || material.angular_damping > 0);
}

void Loads::track(BodyIndex body) {
    if (is_damped(body)) loads_[body].body = body;
    if (!bodies_[body].dynamic()) forget(body);
}

Push Loads::with_damping(BodyIndex body, const Push& push) const {
    const Material& material = bodies_[body].material;
    const MassProperties mass = mass_of(bodies_[body]);
    const Velocity velocity = simulation_.velocity(body);
    const SimulationSettings& settings = simulation_.settings();

    const Vec2 weight = settings.gravity * (material.gravity_scale * mass.mass);
    const Vec2 drag = velocity.linear * (material.linear_damping * mass.mass);
    const float turning_drag = velocity.angular * material.angular_damping * mass.inertia;
    const float share = damped_share(material.linear_damping, settings.step_seconds);
    return {(push.force - drag) * share - weight * (1 - share),
            (push.torque - turning_drag) *
                damped_share(material.angular_damping, settings.step_seconds)};
}

void Loads::apply(float in_earlier_frames) {
    for (Load& load : loads_) {
        const Push push = blend(load.for_call, load.earlier, in_earlier_frames) +
                          std::exchange(load.for_step, {});
        if (simulation_.asleep(load.body)) continue;
        const Push total = is_damped(load.body) ? with_damping(load.body, push) : push;
        simulation_.apply_force(load.body, total.force, total.torque);
    }
}

void Loads::clear_forces(const FrameSpan& frame) {
    float earlier_share = 1;
    if (frame.on_clock) {
        earlier_share =
            frame.steps == 0 && frame.overrun > 0 ? frame.elapsed_before / frame.overrun : 0;
    }
    loads_.keep_if([&](Load& load) {
        load.earlier = blend(std::exchange(load.for_call, {}), load.earlier, earlier_share);
        return is_damped(load.body) || load.for_step != Push{} || load.earlier != Push{};
    });
}

}  // namespace thud::detail
