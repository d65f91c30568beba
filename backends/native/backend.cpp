#include "backend.hpp"

#include <thud/detail/native_detector.hpp>
#include <thud/error.hpp>
#include <thud/geometry/bytes.hpp>
#include <thud/math.hpp>

#include "backends/common/capabilities.hpp"
#include "backends/common/coupling.hpp"
#include "engine/engine.hpp"

namespace thud {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

// Whether the joint's force depends on a length, which the engine cannot take without a root.
bool needs_true_length(JointKind kind) {
    switch (kind) {
        case JointKind::spring:
        case JointKind::pulley:
            return true;
        case JointKind::rod:
        case JointKind::rope:
        case JointKind::hinge:
        case JointKind::slider:
        case JointKind::weld:
        case JointKind::wheel:
        case JointKind::rail:
        case JointKind::gear:
        case JointKind::target:
            break;
    }
    return false;
}

class NativeSimulator final : public Simulator {
public:
    NativeSimulator(const SimulationSettings& settings, const Tuning& tuning, ContactRules& rules)
        : engine_(settings, static_cast<int>(tuning.at("substeps")), rules) {}

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        engine_.add_body(body, motion, state, properties);
    }
    void remove_body(BodyIndex body) override { engine_.remove_body(body); }
    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        engine_.set_properties(body, properties);
    }
    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        engine_.set_pieces(body, batch, pieces);
    }
    void set_pose(BodyIndex body, const Pose& pose) override { engine_.set_pose(body, pose); }
    void set_velocity(BodyIndex body, const Velocity& velocity) override {
        engine_.set_velocity(body, velocity);
    }
    [[nodiscard]] Velocity velocity(BodyIndex body) const override {
        return engine_.velocity(body);
    }
    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        engine_.apply_force(body, force, torque);
    }
    void wake(BodyIndex body) override { engine_.wake(body); }
    [[nodiscard]] bool awake(BodyIndex body) const override { return engine_.awake(body); }
    bool sleep_together(std::span<const BodyIndex> bodies) override {
        engine_.sleep_together(bodies);
        return true;
    }

    void add_joint(JointIndex joint, const JointSpec& spec) override {
        engine_.add_joint(joint, spec);
        if (needs_true_length(spec.kind)) measured_.push_back(joint);
    }
    void remove_joint(JointIndex joint) override {
        engine_.remove_joint(joint);
        std::erase(measured_, joint);
    }
    void set_drive(JointIndex joint, const JointDrive& drive) override {
        engine_.set_drive(joint, drive);
    }
    void set_length(JointIndex joint, const JointSpec& spec) override {
        engine_.set_length(joint, spec.length);
    }
    [[nodiscard]] JointLoad joint_load(JointIndex joint) const override {
        return engine_.joint_load(joint);
    }

    void set_gravity(Vec2 gravity) override { engine_.set_gravity(gravity); }
    void step(StepReport& report) override {
        for (const JointIndex joint : measured_) measure(joint);
        engine_.step(report);
    }

    [[nodiscard]] std::vector<std::byte> save_memory() const override {
        return engine_.save_cache();
    }
    bool load_memory(std::span<const std::byte> memory) override {
        try {
            return engine_.load_cache(memory);
        } catch (const bytes::Invalid& invalid) {
            throw Error(std::string("the native engine's part of the snapshot is corrupt: ") +
                        invalid.what());
        }
    }

private:
    void measure(JointIndex joint) {
        const JointSpec& spec = engine_.spec(joint);
        if (spec.kind == JointKind::spring)
            return engine_.set_spring_length(joint, length(engine_.span(joint)));
        const auto placed = [&](BodyIndex body) {
            return detail::CoupledBody{.pose = engine_.pose(body),
                                       .mass = {.center = engine_.local_center(body)}};
        };
        engine_.set_pulley(joint, detail::pulley_coupling(spec, placed(spec.a), placed(spec.b)));
    }

    native::Engine engine_;
    std::vector<JointIndex> measured_;
};

}  // namespace

Backend native_backend() {
    return {
        .schema = shipped_schema("native"),
        .version = THUD_VERSION,
        .max_threads = has_threads ? 64 : 1,
        .make_detector =
            [](const SimulationSettings&) { return std::make_unique<detail::NativeDetector>(); },
        .make_simulator =
            [](const SimulationSettings& settings, const Tuning& tuning, ContactRules& rules) {
                return std::make_unique<NativeSimulator>(settings, tuning, rules);
            },
        .sweeps_dynamic_pairs = true,
        .capabilities = detail::shipped_capabilities(),
        .sweeps_solids = true,
        .restores_in_place = true};
}

}  // namespace thud
