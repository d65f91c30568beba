#include "compare/rigs.hpp"

#include <memory>
#include <utility>

#include <thud/backends.hpp>

#include "files/scratch.hpp"

namespace thud::test {
namespace {

struct Faults {
    bool product_friction = false;
    int failing_step = -1;
};

/// Passes everything on to a real simulator, apart from its faults.
class FaultySimulator final : public Simulator {
public:
    FaultySimulator(std::unique_ptr<Simulator> real, Faults faults)
        : real_(std::move(real)), faults_(faults) {}

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        real_->add_body(body, motion, state, misread(properties));
    }
    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        real_->set_properties(body, misread(properties));
    }
    void step(StepReport& report) override {
        if (++steps_ == faults_.failing_step) throw Error("the solver gave up");
        real_->step(report);
    }

    void remove_body(BodyIndex body) override { real_->remove_body(body); }
    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        real_->set_pieces(body, batch, pieces);
    }
    void set_pose(BodyIndex body, const Pose& pose) override { real_->set_pose(body, pose); }
    void set_velocity(BodyIndex body, const Velocity& to) override {
        real_->set_velocity(body, to);
    }
    [[nodiscard]] Velocity velocity(BodyIndex body) const override { return real_->velocity(body); }
    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        real_->apply_force(body, force, torque);
    }
    void wake(BodyIndex body) override { real_->wake(body); }
    [[nodiscard]] bool awake(BodyIndex body) const override { return real_->awake(body); }
    void add_joint(JointIndex joint, const JointSpec& spec) override {
        real_->add_joint(joint, spec);
    }
    void remove_joint(JointIndex joint) override { real_->remove_joint(joint); }
    void set_drive(JointIndex joint, const JointDrive& drive) override {
        real_->set_drive(joint, drive);
    }
    [[nodiscard]] JointLoad joint_load(JointIndex joint) const override {
        return real_->joint_load(joint);
    }
    void set_gravity(Vec2 gravity) override { real_->set_gravity(gravity); }

private:
    [[nodiscard]] BodyProperties misread(BodyProperties properties) const {
        if (faults_.product_friction) properties.root_friction *= properties.root_friction;
        return properties;
    }

    std::unique_ptr<Simulator> real_;
    Faults faults_;
    int steps_ = 0;
};

Backend faulty(const std::string& name, Faults faults) {
    Backend backend = twin(name);
    backend.make_simulator = [real = backend.make_simulator, faults](
                                 const SimulationSettings& settings, const Tuning& tuning,
                                 ContactRules& rules) {
        return std::make_unique<FaultySimulator>(real(settings, tuning, rules), faults);
    };
    return backend;
}

class Game final : public Playthrough {
public:
    Game(World world, Script script) : world_(std::move(world)), script_(std::move(script)) {}

    World& world() override { return world_; }
    void step() override {
        if (script_) script_(world_, world_.step_count());
        world_.step();
    }

private:
    World world_;
    Script script_;
};

}  // namespace

std::vector<Backend> all_backends() {
    const BackendRegistry registry;
    return {registry.all().begin(), registry.all().end()};
}

Backend native() {
    return BackendRegistry().find("native");
}

Backend twin(const std::string& name) {
    Backend backend = native();
    backend.schema.name = name;
    return backend;
}

Backend product_friction() {
    return faulty("product", {.product_friction = true});
}

Backend failing_at(int step) {
    return faulty("brittle", {.failing_step = step});
}

Scene scene_from(const std::string& toml) {
    const Scratch folder;
    return load_scene(folder.write("scene.toml", toml));
}

Scene sample_scene(const std::string& name) {
    return load_scene(THUD_SOURCE_DIR "/samples/scenes/" + name + ".toml");
}

PlaythroughSource game(std::function<void(World&)> build, Script script) {
    return [build = std::move(build), script = std::move(script)](const Backend& backend) {
        World world(Config{}, backend);
        build(world);
        return std::make_unique<Game>(std::move(world), script);
    };
}

}  // namespace thud::test
