#include "dynamics/simulation.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include <thud/error.hpp>

#include "shapes/geometry.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

// A held body is put back after each step, and must give way to nothing in between.
MassProperties simulated_mass(const BodyRecord& record) {
    if (!record.dynamic()) return {};
    const MassProperties mass = mass_of(record);
    return record.pinned ? MassProperties{1e4F * mass.mass, mass.center, 0} : mass;
}

BodyProperties properties_of(const BodyRecord& record) {
    return {.mass = simulated_mass(record),
            .root_friction = std::sqrt(record.material.friction),
            .restitution = record.material.restitution,
            .gravity_scale = record.pinned ? 0 : record.material.gravity_scale};
}

}  // namespace

Velocity slowed_to_limits(const Velocity& velocity) {
    if (!std::isfinite(sum_norm(velocity.linear) + velocity.angular)) return {};
    constexpr Vec2 fastest{limits::speed, limits::speed};
    const Vec2 linear = velocity.linear / std::max(max_norm(velocity.linear) / limits::speed, 1.0F);
    return {max_each(-fastest, min_each(linear, fastest)),
            std::clamp(velocity.angular, -limits::spin, limits::spin)};
}

Simulation::Simulation(const Backend& backend, const SimulationSettings& settings, Tuning tuning,
                       BodyTable& bodies, JointTable& joints, PairRules& rules)
    : make_simulator_(backend.make_simulator),
      settings_(settings),
      tuning_(std::move(tuning)),
      bodies_(bodies),
      joints_(joints),
      rules_(rules) {}

void Simulation::make_simulator() {
    assert(!started());
    simulator_ = make_simulator_(settings_, tuning_, rules_);
    if (!started()) throw Error("the backend's make_simulator returned no simulator");
    stream_ = std::make_unique<ColliderStream>(*simulator_, settings_, bodies_, rules_);
}

void Simulation::start() {
    if (started()) return;
    make_simulator();
    bodies_.for_each([&](BodyIndex body) { add(body); });
}

bool Simulation::needs(BodyIndex body) const {
    const BodyRecord& record = bodies_[body];
    return record.enabled && (!record.sensor || record.dynamic() || !joints_.of(body).empty());
}

void Simulation::add(BodyIndex body) {
    if (!started() || !needs(body) || holds(body)) return;
    hand_over(body, true);
    for (const JointIndex joint : joints_.of(body)) add_joint(joint);
}

void Simulation::hand_over(BodyIndex body, bool awake) {
    assert(started() && !holds(body) && bodies_[body].enabled);
    const BodyRecord& record = bodies_[body];
    simulator_->add_body(body, record.motion, {record.pose, record.velocity, awake},
                         properties_of(record));
    if (body >= held_.size()) held_.resize(std::size_t{body} + 1);
    held_[body] = true;
    update_pieces(body);
}

void Simulation::remove(BodyIndex body) {
    if (!holds(body)) return;
    bodies_[body].velocity = velocity(body);
    for (const JointIndex joint : joints_.of(body)) remove_joint(joint);
    simulator_->remove_body(body);
    stream_->forget(body);
    held_[body] = false;
}

void Simulation::update_properties(BodyIndex body) {
    if (!holds(body)) return;
    for (const JointIndex joint : joints_.of(body)) remove_joint(joint);
    simulator_->set_properties(body, properties_of(bodies_[body]));
    if (const auto& extras = bodies_[body].extras; extras && extras->has_surfaces)
        update_pieces(body);
    for (const JointIndex joint : joints_.of(body)) add_joint(joint);
}

void Simulation::update_pieces(BodyIndex body) {
    revisions_.note_pieces(body, bodies_[body]);
    if (holds(body) && !bodies_[body].sensor) stream_->update(body);
}

void Simulation::update_tile(BodyIndex body, Cell cell) {
    revisions_.note_pieces(body, bodies_[body]);
    if (holds(body) && !bodies_[body].sensor) stream_->update_cell(body, cell);
}

void Simulation::tiles_changed_near(BodyIndex body) {
    if (!holds(body) || !bodies_[body].dynamic()) return;
    wake(body);
    stream_->note_placement(body);
}

void Simulation::update_pose(BodyIndex body) {
    send_pose(body, &Simulator::set_pose);
}

void Simulation::correct_pose(BodyIndex body) {
    send_pose(body, &Simulator::correct_pose);
}

void Simulation::send_pose(BodyIndex body, void (Simulator::*send)(BodyIndex, const Pose&)) {
    if (!holds(body)) return;
    revisions_.note_motion(bodies_[body]);
    (*simulator_.*send)(body, bodies_[body].pose);
    stream_->note_placement(body);
}

void Simulation::wake(BodyIndex body) {
    if (!holds(body) || !bodies_[body].dynamic()) return;
    simulator_->wake(body);
    stream_->note_motion(body);
    if (!sleep_groups_.empty()) wake_group_of(body);
}

void Simulation::wake_group_of(BodyIndex body) {
    for (const BodyIndex member : sleep_groups_.take_group_of(body)) wake(member);
}

void Simulation::apply_force(BodyIndex body, Vec2 force, float torque) {
    assert(bodies_[body].dynamic());
    if (!holds(body)) return;
    simulator_->apply_force(body, force, torque);
    stream_->note_force(body, force);
}

Velocity Simulation::velocity(BodyIndex body) const {
    const BodyRecord& record = bodies_[body];
    return record.dynamic() && holds(body) ? simulator_->velocity(body) : record.velocity;
}

void Simulation::set_velocity(BodyIndex body, const Velocity& velocity) {
    BodyRecord& record = bodies_[body];
    record.velocity = velocity;
    if (record.dynamic() && record.material.fixed_rotation) record.velocity.angular = 0;
    if (!holds(body)) return;
    revisions_.note_motion(record);
    wake(body);
    simulator_->set_velocity(body, record.velocity);
}

bool Simulation::asleep(BodyIndex body) const {
    return holds(body) && bodies_[body].dynamic() && !simulator_->awake(body);
}

void Simulation::set_gravity(Vec2 gravity) {
    settings_.gravity = gravity;
    if (!started()) return;
    simulator_->set_gravity(gravity);
    bodies_.for_each_actor([&](BodyIndex body) { wake(body); });
}

const StepReport& Simulation::step(bool wants_impulses) {
    if (started()) stream_->prepare_step(report_.moved);
    report_.moved.clear();
    report_.changes.clear();
    report_.impulses.clear();
    report_.wants_impulses = wants_impulses;
    report_.notes.clear();
    if (started()) simulator_->step(report_);
    if (report_.notes.size() != report_.moved.size()) {
        report_.notes.clear();
        for (const MovedBody& moved : report_.moved)
            report_.notes.push_back({simulator_->velocity(moved.body)});
    }
    // The engine knows nothing of the tiles that it has not been given.
    const bool knows_walls = started() && !stream_->streams();
    for (std::size_t i = 0; i < report_.notes.size(); ++i) {
        auto& [now, in_the_open] = report_.notes[i];
        in_the_open = in_the_open && knows_walls;
        if (within(now.linear, limits::speed) && magnitude(now.angular) <= limits::spin) continue;
        simulator_->set_velocity(report_.moved[i].body, slowed_to_limits(now));
    }
    if (!sleep_groups_.empty()) {
        for (const MovedBody& moved : report_.moved) wake_group_of(moved.body);
    }
    return report_;
}

}  // namespace thud::detail
