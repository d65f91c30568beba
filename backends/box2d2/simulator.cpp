#include <algorithm>
#include <cassert>
#include <cmath>
#include <memory>
#include <vector>

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_world.h>

#include <thud/limits.hpp>

#include "backends/box2d2/body.hpp"
#include "backends/box2d2/contacts.hpp"
#include "backends/box2d2/joint.hpp"
#include "backends/box2d2/parts.hpp"
#include "backends/common/jointed_simulator.hpp"

namespace thud::box2d2 {
namespace {

static_assert(b2_timeToSleep == SimulationSettings::seconds_to_sleep);
static_assert(b2_linearSleepTolerance == SimulationSettings::sleep_meters_per_second);

/// Bounds the work that one fast body can cause.
constexpr float max_substeps = 1024;

class Box2dSimulator final : public detail::JointedSimulator<Joint> {
public:
    Box2dSimulator(const SimulationSettings& settings, const Tuning& tuning, ContactRules& rules)
        : units_{settings.pixels_per_meter},
          step_seconds_(settings.step_seconds),
          bounce_speed_(settings.bounce_speed()),
          substeps_(static_cast<int>(tuning.at("substeps"))),
          velocity_iterations_(static_cast<int>(tuning.at("velocity_iterations"))),
          position_iterations_(static_cast<int>(tuning.at("position_iterations"))),
          contacts_(rules, units_),
          world_(units_.meters(settings.gravity)) {
        world_.SetAllowSleeping(settings.sleep);
        world_.SetAutoClearForces(false);
        world_.SetContactFilter(&contacts_);
        world_.SetContactListener(&contacts_);
    }

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        if (body >= bodies_.size()) bodies_.resize(body + 1);
        assert(!bodies_[body]);
        bodies_[body] = std::make_unique<Body>(world_, units_, body, motion, state, properties);
        note_speed(body_at(body));
    }

    void remove_body(BodyIndex body) override {
        body_at(body).destroy(contacts_.surfaces());
        bodies_[body].reset();
    }

    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        body_at(body).set_properties(properties);
    }

    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        body_at(body).set_pieces(batch, pieces, bounce_speed_, contacts_.surfaces());
    }

    void set_pose(BodyIndex body, const Pose& pose) override { body_at(body).set_pose(pose); }

    void set_velocity(BodyIndex body, const Velocity& velocity) override {
        body_at(body).set_velocity(velocity);
        note_speed(body_at(body));
    }

    [[nodiscard]] Velocity velocity(BodyIndex body) const override {
        return body_at(body).velocity();
    }

    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        body_at(body).apply_force(force, torque);
        const MassProperties& mass = body_at(body).mass();
        const float spin = mass.inertia > 0 ? torque / mass.inertia * step_seconds_ : 0;
        note_speed(body_at(body), {force / mass.mass * step_seconds_, spin});
        has_forces_ = true;
    }

    void wake(BodyIndex body) override { body_at(body).engine().SetAwake(true); }
    [[nodiscard]] bool awake(BodyIndex body) const override {
        return body_at(body).engine().IsAwake();
    }

    // Box2D wakes a body's neighbours through contacts, of which it has none yet.
    bool sleep_together(std::span<const BodyIndex> bodies) override {
        for (const BodyIndex body : bodies) body_at(body).engine().SetAwake(false);
        return false;
    }

    void add_joint(JointIndex joint, const JointSpec& spec) override {
        if (!ground_) {
            ground_ = std::make_unique<Body>(world_, units_, ground_body, Motion::fixed,
                                             BodyState{}, BodyProperties{});
        }
        Body& a = spec.a == ground_body ? *ground_ : body_at(spec.a);
        make_joint(joint, spec, a, body_at(spec.b), units_,
                   step_seconds_ / static_cast<float>(substeps_));
    }

    void set_gravity(Vec2 gravity) override {
        world_.SetGravity(units_.meters(gravity));
        for (const auto& body : bodies_) {
            if (body) note_speed(*body);
        }
    }

    void step(StepReport& report) override {
        const int substeps = std::max(
            substeps_, static_cast<int>(std::min(std::ceil(needed_substeps_), max_substeps)));
        for_each_joint([](Joint& joint) { joint.begin_step(); });
        for (int i = 0; i < substeps; ++i) {
            for_each_joint([](Joint& joint) { joint.begin_substep(); });
            contacts_.begin_substep(report);
            world_.Step(step_seconds_ / static_cast<float>(substeps), velocity_iterations_,
                        position_iterations_);
            contacts_.end_substep();
            recover(step_seconds_ * static_cast<float>(i + 1) / static_cast<float>(substeps));
            for_each_joint([&](Joint& joint) {
                joint.end_substep(step_seconds_ / static_cast<float>(substeps));
            });
        }
        if (has_forces_) world_.ClearForces();
        has_forces_ = false;

        needed_substeps_ = 0;
        for (BodyIndex index = 0; index < bodies_.size(); ++index) {
            Body* body = bodies_[index].get();
            if (body == nullptr) continue;
            if (body->finish_step()) report.moved.push_back({index, body->pose()});
            note_speed(*body);
        }
    }

private:
    [[nodiscard]] Body& body_at(BodyIndex body) const {
        assert(body < bodies_.size() && bodies_[body]);
        return *bodies_[body];
    }

    /// Divergence starts at a joint, and spreads to every body that a joint or a contact reaches,
    /// even to a fixed one.
    void recover(float seconds) {
        std::vector<Joint*> diverged;
        for_each_joint([&](Joint& joint) {
            if (joint.diverged(seconds)) diverged.push_back(&joint);
        });
        if (diverged.empty()) return;
        for (b2Contact* each = world_.GetContactList(); each != nullptr; each = each->GetNext()) {
            if (has_diverged(*each, units_)) drop_impulses(*each);
        }
        ground_->recover(seconds);
        for (const auto& body : bodies_) {
            if (body) body->recover(seconds);
        }
        for (Joint* joint : diverged) joint->renew();
    }

    /// Box2D slows a body that would move or turn too far in one substep, so the next step gets
    /// enough of them for this body, and for one that it sends off at twice its speed, as far as
    /// the limits allow.
    void note_speed(const Body& body, const Velocity& gain = {}) {
        const b2Body& engine = body.engine();
        if (!engine.IsAwake()) return;
        const Vec2 fall =
            from_engine(world_.GetGravity()) * engine.GetGravityScale() * step_seconds_;
        const float speed = sum_norm(from_engine(engine.GetLinearVelocity())) + sum_norm(fall) +
                            units_.meters(sum_norm(gain.linear));
        const float spin = magnitude(engine.GetAngularVelocity()) + magnitude(gain.angular);
        const float rate =
            std::max(std::min(2 * speed, units_.meters(2 * limits::speed)) / b2_maxTranslation,
                     std::min(2 * spin, limits::spin) / b2_maxRotation);
        needed_substeps_ = std::max(needed_substeps_, rate * step_seconds_);
    }

    Units units_;
    float step_seconds_;
    float bounce_speed_;
    int substeps_;
    int velocity_iterations_;
    int position_iterations_;
    float needed_substeps_ = 0;
    bool has_forces_ = false;
    Contacts contacts_;
    b2World world_;
    std::vector<std::unique_ptr<Body>> bodies_;
    std::unique_ptr<Body> ground_;
};

// Box2D fills a global table, with no lock, when a process makes its first contact.
bool make_first_contact() {
    b2World world{{0, 0}};
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2CircleShape circle;
    circle.m_radius = 1;
    for (int body = 0; body < 2; ++body) world.CreateBody(&def)->CreateFixture(&circle, 1);
    world.Step(0, 1, 1);
    return true;
}

}  // namespace

std::unique_ptr<Simulator> make_simulator(const SimulationSettings& settings, const Tuning& tuning,
                                          ContactRules& rules) {
    [[maybe_unused]] static const bool made = make_first_contact();
    return std::make_unique<Box2dSimulator>(settings, tuning, rules);
}

}  // namespace thud::box2d2
