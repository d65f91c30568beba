#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "support/support.hpp"

namespace thud::test {

/// A backend's simulator with no world around it, and rules that a test can set.
class Rig final : public ContactRules {
public:
    explicit Rig(const std::string& name, const SimulationSettings& settings = {{0, 980}}) {
        const Backend backend = BackendRegistry{}.find(name);
        simulator_ = backend.make_simulator(settings, complete_tuning(backend.schema, {}), *this);
    }

    Simulator* operator->() { return simulator_.get(); }

    /// Those of a 32 px box of density 1.
    static BodyProperties crate_properties() {
        return {.mass = {1024, {}, 1024.0F * 1024 / 6}, .root_friction = 0.7F};
    }
    static Piece box(Vec2 center = {}, Vec2 half_size = {16, 16}, std::uint32_t tag = 0) {
        return {Convex::box(center, half_size), tag};
    }

    BodyIndex add(Motion motion, const BodyState& state, const Piece& piece,
                  const BodyProperties& properties) {
        const BodyIndex body = next_++;
        simulator_->add_body(body, motion, state, properties);
        simulator_->set_pieces(body, 0, {&piece, 1});
        poses_[body] = state.pose;
        return body;
    }
    BodyIndex add_crate(Vec2 center, const Piece& piece = box()) {
        return add(Motion::dynamic, {{center}}, piece, crate_properties());
    }
    /// Its top is at y = 0.
    BodyIndex add_ground(Motion motion = Motion::fixed, std::uint32_t tag = 0) {
        return add(motion, {}, box({0, 20}, {500, 20}, tag), {.root_friction = 0.7F});
    }

    void run(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            StepReport report;
            simulator_->step(report);
            for (const MovedBody& moved : report.moved) {
                EXPECT_EQ(std::ranges::count(report.moved, moved.body, &MovedBody::body), 1);
                poses_[moved.body] = moved.pose;
            }
            changes.insert(changes.end(), report.changes.begin(), report.changes.end());
        }
    }

    [[nodiscard]] Pose pose(BodyIndex body) const { return poses_.at(body); }
    [[nodiscard]] Vec2 position(BodyIndex body) const { return pose(body).position; }
    [[nodiscard]] bool ever_touched() const {
        return std::ranges::any_of(changes, &ContactChange::touching);
    }

    [[nodiscard]] bool may_collide(BodyIndex /*a*/, BodyIndex /*b*/) const override {
        return collide;
    }
    bool accepts(const ProposedContact& contact) override { return judge(contact); }

    bool collide = true;
    std::function<bool(const ProposedContact&)> judge = [](const ProposedContact&) {
        ADD_FAILURE() << "asked about a contact with no tag";
        return true;
    };
    /// Of all steps so far.
    std::vector<ContactChange> changes;

private:
    std::unique_ptr<Simulator> simulator_;
    BodyIndex next_ = 0;
    std::map<BodyIndex, Pose> poses_;
};

}  // namespace thud::test
