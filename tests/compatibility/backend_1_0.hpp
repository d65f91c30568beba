#pragma once

#include <map>
#include <memory>

#include <thud/backends.hpp>

// A backend as a user of release 1.0 would write it: it overrides what was pure then, and nothing
// else. It must go on compiling as it is.
namespace thud::test {

class OldBroadPhase final : public BroadPhase {
public:
    void place(std::span<const Proxy> proxies) override {
        for (const Proxy& proxy : proxies) boxes_[proxy.id] = proxy.bounds;
    }
    void remove(std::uint32_t id) override { boxes_.erase(id); }
    void query(const Bounds& region, std::vector<std::uint32_t>& found) override {
        for (const auto& [id, bounds] : boxes_) {
            if (meet(bounds, region)) found.push_back(id);
        }
    }

private:
    std::map<std::uint32_t, Bounds> boxes_;
};

class OldDetector final : public Detector {
public:
    std::unique_ptr<BroadPhase> make_broad_phase() override {
        return std::make_unique<OldBroadPhase>();
    }
    std::optional<Separation> collide(const Convex& a, const Convex& b, const Pose& b_in_a,
                                      float reach) override {
        return native_separation(a.view(), b.view(), b_in_a, reach);
    }
};

/// It lets another simulator do the solving, but only through the functions of release 1.0.
class OldSimulator final : public Simulator {
public:
    explicit OldSimulator(std::unique_ptr<Simulator> inner) : inner_(std::move(inner)) {}

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        inner_->add_body(body, motion, state, properties);
    }
    void remove_body(BodyIndex body) override { inner_->remove_body(body); }
    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        inner_->set_properties(body, properties);
    }
    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        inner_->set_pieces(body, batch, pieces);
    }
    void set_pose(BodyIndex body, const Pose& pose) override { inner_->set_pose(body, pose); }
    void set_velocity(BodyIndex body, const Velocity& velocity) override {
        inner_->set_velocity(body, velocity);
    }
    [[nodiscard]] Velocity velocity(BodyIndex body) const override {
        return inner_->velocity(body);
    }
    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        inner_->apply_force(body, force, torque);
    }
    void wake(BodyIndex body) override { inner_->wake(body); }
    [[nodiscard]] bool awake(BodyIndex body) const override { return inner_->awake(body); }
    void add_joint(JointIndex joint, const JointSpec& spec) override {
        inner_->add_joint(joint, spec);
    }
    void remove_joint(JointIndex joint) override { inner_->remove_joint(joint); }
    void set_drive(JointIndex joint, const JointDrive& drive) override {
        inner_->set_drive(joint, drive);
    }
    [[nodiscard]] JointLoad joint_load(JointIndex joint) const override {
        return inner_->joint_load(joint);
    }
    void set_gravity(Vec2 gravity) override { inner_->set_gravity(gravity); }
    void step(StepReport& report) override { inner_->step(report); }

private:
    std::unique_ptr<Simulator> inner_;
};

inline Backend old_backend() {
    return {
        .schema = {.name = "old",
                   .tuning_keys = {{.name = "passes",
                                    .default_value = 12,
                                    .min = 1,
                                    .max = 20,
                                    .whole = true}}},
        .version = "1.0",
        .max_threads = 1,
        .make_detector =
            [](const SimulationSettings& /*settings*/) { return std::make_unique<OldDetector>(); },
        .make_simulator =
            [](const SimulationSettings& settings, const Tuning& /*tuning*/, ContactRules& rules) {
                const Backend native = BackendRegistry{}.find("native");
                return std::make_unique<OldSimulator>(
                    native.make_simulator(settings, complete_tuning(native.schema, {}), rules));
            },
        .sweeps_dynamic_pairs = false};
}

}  // namespace thud::test
