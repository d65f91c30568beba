#include <cassert>
#include <memory>
#include <vector>

#include "backends/chipmunk/body.hpp"
#include "backends/chipmunk/contacts.hpp"
#include "backends/chipmunk/joint.hpp"
#include "backends/chipmunk/parts.hpp"
#include "backends/chipmunk/space.hpp"
#include "backends/common/jointed_simulator.hpp"

namespace thud::chipmunk {
namespace {

class ChipmunkSimulator final : public detail::JointedSimulator<Joint> {
public:
    ChipmunkSimulator(const SimulationSettings& settings, const Tuning& tuning, ContactRules& rules)
        : step_seconds_(settings.step_seconds),
          pixels_per_meter_(settings.pixels_per_meter),
          substeps_(static_cast<int>(tuning.at("substeps"))),
          space_(settings, static_cast<int>(tuning.at("iterations"))),
          contacts_(space_.get(), settings, rules) {}

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        if (body >= bodies_.size()) bodies_.resize(body + 1);
        assert(!bodies_[body]);
        bodies_[body] = std::make_unique<Body>(space_, body, motion, state, properties);
    }

    void remove_body(BodyIndex body) override {
        body_at(body).destroy();
        contacts_.forget_rolling();
        bodies_[body].reset();
    }

    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        body_at(body).set_properties(properties);
    }

    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        body_at(body).set_pieces(batch, pieces);
        contacts_.forget_rolling();
    }

    void set_pose(BodyIndex body, const Pose& pose) override { body_at(body).set_pose(pose); }

    void set_velocity(BodyIndex body, const Velocity& velocity) override {
        body_at(body).set_velocity(velocity);
    }

    [[nodiscard]] Velocity velocity(BodyIndex body) const override {
        return body_at(body).velocity();
    }

    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        body_at(body).set_force(force, torque);
        forced_.push_back(body);
    }

    void wake(BodyIndex body) override { body_at(body).wake(); }
    [[nodiscard]] bool awake(BodyIndex body) const override { return body_at(body).awake(); }

    bool sleep_together(std::span<const BodyIndex> bodies) override {
        // A body that sleeps cannot change its group.
        for (const BodyIndex body : bodies) body_at(body).wake();
        cpBody* group = nullptr;
        for (const BodyIndex body : bodies) {
            cpBodySleepWithGroup(body_at(body).engine(), group);
            group = body_at(body).engine();
        }
        return true;
    }

    void add_joint(JointIndex joint, const JointSpec& spec) override {
        cpBody* a =
            spec.a == ground_body ? cpSpaceGetStaticBody(space_.get()) : body_at(spec.a).engine();
        make_joint(joint, space_.get(), spec, a, body_at(spec.b).engine(),
                   cpFloat{step_seconds_} / substeps_, pixels_per_meter_);
    }

    void set_gravity(Vec2 gravity) override { cpSpaceSetGravity(space_.get(), to_engine(gravity)); }

    void step(StepReport& report) override {
        ++step_count_;
        for_each_joint([](Joint& joint) { joint.begin_step(); });
        for (int i = 0; i < substeps_; ++i) {
            for_each_joint([](Joint& joint) { joint.begin_substep(); });
            contacts_.begin_substep(report.wants_impulses);
            space_.step(cpFloat{step_seconds_} / substeps_);
            contacts_.end_substep(report);
            for_each_joint([](Joint& joint) { joint.end_substep(); });
            // A body may wake or fall asleep in any substep.
            for (void* each : space_.moving_bodies()) {
                Body& body = Body::of(static_cast<cpBody*>(each));
                if (body.first_seen_in(step_count_)) moved_.push_back(&body);
            }
        }
        for (Body* body : moved_) {
            if (body->motion() == Motion::dynamic) {
                report.moved.push_back({body->index(), body->pose()});
            } else {
                body->park_if_still(step_seconds_);
            }
        }
        moved_.clear();

        for (const BodyIndex body : forced_) {
            if (bodies_[body]) body_at(body).set_force({}, 0);
        }
        forced_.clear();
    }

private:
    [[nodiscard]] Body& body_at(BodyIndex body) const {
        assert(body < bodies_.size() && bodies_[body]);
        return *bodies_[body];
    }

    float step_seconds_;
    float pixels_per_meter_;
    int substeps_;
    std::uint64_t step_count_ = 0;
    std::vector<Body*> moved_;
    std::vector<BodyIndex> forced_;
    /// Before the space, which must be destroyed first.
    std::vector<std::unique_ptr<Body>> bodies_;
    Space space_;
    Contacts contacts_;
};

}  // namespace

std::unique_ptr<Simulator> make_simulator(const SimulationSettings& settings, const Tuning& tuning,
                                          ContactRules& rules) {
    return std::make_unique<ChipmunkSimulator>(settings, tuning, rules);
}

}  // namespace thud::chipmunk
