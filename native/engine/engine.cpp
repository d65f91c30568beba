#include "engine/engine.hpp"

#include <cassert>
#include <chrono>

#include "engine/colliders.hpp"
#include "engine/contact_update.hpp"
#include "engine/contacts.hpp"
#include "engine/islands.hpp"
#include "engine/joints.hpp"
#include "engine/lane_order.hpp"
#include "engine/solver.hpp"

namespace thud::native {
namespace {

float inverse_or_zero(float value) {
    return value > 0 ? 1 / value : 0;
}

// Whether only rounding lies between the body and the pose.
bool nearly_at(const Body& body, const Pose& pose, float margin) {
    // In radians. Joints, and pieces that are yet to come, may lie far beyond the body's reach.
    constexpr float max_turn = 1e-5F;
    Body placed = body;
    placed.place(pose);
    const float turn =
        sum_norm({pose.rotation.cos - body.rotation.cos, pose.rotation.sin - body.rotation.sin});
    return turn < max_turn &&
           sum_norm(placed.center - body.center) + turn * body.reach < 1e-3F * margin;
}

}  // namespace

Engine::Engine(const SimulationSettings& settings, int substeps, ContactRules& rules)
    : state_(settings, substeps), workers_(settings.threads, settings.parallel_for) {
    assert(substeps >= 1 && settings.step_seconds > 0 && settings.pixels_per_meter > 0);
    state_.scratch.per_worker.resize(workers_.size());
    state_.rules = &rules;
}

void Engine::add_body(BodyIndex index, Motion motion, const BodyState& start,
                      const BodyProperties& properties) {
    if (index >= state_.bodies.size()) state_.bodies.resize(std::size_t{index} + 1);
    Body& body = state_.bodies[index];
    assert(!body.moving() && body.first_collider == no_index);
    body = {.motion = motion};
    if (motion != Motion::fixed) state_.movable.insert(index);
    body.place(start.pose);
    update_reach(state_, index);
    set_properties(index, properties);
    if (body.dynamic()) body.next_asleep = index;
    if (motion != Motion::fixed && start.awake) set_velocity(index, start.velocity);
}

void Engine::remove_body(BodyIndex index) {
    assert(state_.bodies[index].joint_count == 0);
    wake_island(state_, index);
    remove_colliders(state_, index, std::nullopt);
    if (state_.bodies[index].moving()) stop_moving(state_, index);
    state_.bodies[index] = {};
    state_.movable.erase(index);
}

void Engine::set_properties(BodyIndex index, const BodyProperties& properties) {
    Body& body = state_.bodies[index];
    assert(body.dynamic() == (properties.mass.mass > 0));
    body.inverse_mass = inverse_or_zero(properties.mass.mass);
    body.inverse_inertia = inverse_or_zero(properties.mass.inertia);
    body.root_friction = properties.root_friction;
    body.restitution = properties.restitution;
    body.gravity_scale = body.dynamic() ? properties.gravity_scale : 0;
    if (body.local_center != properties.mass.center) {
        body.center =
            body.center + rotate(body.rotation, properties.mass.center - body.local_center);
        body.local_center = properties.mass.center;
        update_reach(state_, index);
    }
    reset_contacts(state_, index);
}

void Engine::set_pieces(BodyIndex index, std::uint32_t batch, std::span<const Piece> pieces) {
    remove_colliders(state_, index, batch);
    add_colliders(state_, index, batch, pieces);
}

void Engine::set_pose(BodyIndex index, const Pose& pose) {
    Body& body = state_.bodies[index];
    // The world puts a moving platform back on its path at every step, mostly to undo rounding.
    // Waiting until that has added up saves measuring all of its contacts again.
    if (!body.dynamic() && body.moving() && nearly_at(body, pose, state_.contact_margin())) return;
    body.place(pose);
    reset_contacts(state_, index);
    fit_bounds(state_, body);
}

void Engine::set_velocity(BodyIndex index, const Velocity& velocity) {
    assert(state_.bodies[index].motion != Motion::fixed);
    Body& body = state_.bodies[index];
    if (body.dynamic()) {
        wake(index);
        body.rebounding = false;
        // Contacts that were kept from a slow path know nothing of impacts.
        const Vec2 change = velocity.linear - state_.solver_bodies.velocity[body.slot].linear;
        if (max_norm(change) * state_.substep_seconds() > body.leeway)
            reset_contacts(state_, index);
    } else if (velocity == Velocity{}) {
        if (body.moving()) stop_moving(state_, index);
        fit_bounds(state_, body);
        return;
    } else if (!body.moving()) {
        start_moving(state_, index);
    }
    const bool turns = !body.dynamic() || body.inverse_inertia > 0;
    state_.solver_bodies.velocity[body.slot] = {velocity.linear, turns ? velocity.angular : 0};
}

Velocity Engine::velocity(BodyIndex index) const {
    return velocity_of(state_.solver_bodies.velocity[state_.bodies[index].slot]);
}

void Engine::apply_force(BodyIndex index, Vec2 force, float torque) {
    assert(state_.bodies[index].dynamic());
    Body& body = state_.bodies[index];
    body.acceleration += force * body.inverse_mass;
    body.angular_acceleration += torque * body.inverse_inertia;
}

void Engine::wake(BodyIndex index) {
    wake_island(state_, index);
    state_.bodies[index].slow_seconds = 0;
}

void Engine::sleep_together(std::span<const BodyIndex> bodies) {
    assert(!bodies.empty());
    state_.has_woken = true;
    BodyIndex last = bodies.back();
    for (const BodyIndex index : bodies) {
        Body& body = state_.bodies[index];
        if (body.moving()) stop_moving(state_, index);
        body.next_asleep = last;
        body.supported = true;
        last = index;
    }
}

void Engine::add_joint(JointIndex index, const JointSpec& spec) {
    native::add_joint(state_, index, spec);
}

void Engine::remove_joint(JointIndex index) {
    native::remove_joint(state_, index);
}

Vec2 Engine::span(JointIndex index) const {
    return pose_of(state_, state_.joints[index].spec).span;
}

void Engine::step(StepReport& report) {
    // Waking threads would cost a small world more than they could save.
    constexpr std::uint32_t min_bodies_for_threads = 300;
    if (workers_.size() == 1 || state_.solver_bodies.size() < min_bodies_for_threads)
        return run_phases(report);
    const auto run = [this, &report] { run_phases(report); };
    // A game that supplies the threads decides for itself how many to give.
    if (state_.settings.parallel_for) return workers_.assemble(run);

    const auto start = std::chrono::steady_clock::now();
    if (trial_.shares()) {
        workers_.assemble(run);
    } else {
        run();
    }
    trial_.note_step(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

void Engine::run_phases(StepReport& report) {
    ++state_.step_count;
    wake_joined_bodies(state_);
    fit_moving_bodies(state_, workers_);
    find_new_contacts(state_);
    state_.scratch.jointed_overlaps.note_depths(state_);
    update_contacts(state_, workers_, report);
    state_.scratch.jointed_overlaps.renew_depths(state_);
    if (workers_.assembled()) group_lanes_by_slot(state_, workers_.size());
    solve(state_, workers_, report);
    put_islands_to_sleep(state_);
}

}  // namespace thud::native
