#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <thud/limits.hpp>

#include "backends/box2d3/contacts.hpp"
#include "backends/box2d3/joint.hpp"
#include "backends/box2d3/parts.hpp"
#include "backends/common/jointed_simulator.hpp"

// A pass is one `b2World_Step`: a search for contacts, then some of the step's substeps.
namespace thud::box2d3 {
namespace {

/// The world sweeps bodies that outrun even this many.
constexpr float max_passes_for_speed = 4;
/// A body of ordinary size that takes fewer in a step moves less than the contact tolerance.
constexpr float lively_strides = 0.05F;

b2WorldDef world_def(const SimulationSettings& settings, Units units) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = units.meters(settings.gravity);
    def.enableSleep = settings.sleep;
    // The engine would stop a body at its time of impact, and drop the rest of its step.
    def.enableContinuous = false;
    def.restitutionThreshold = units.meters(settings.bounce_speed());
    def.maxContactPushSpeed = units.meters(3 * settings.pixels_per_meter);
    // The engine lowers this to an eighth of its rate of substeps, the stiffest that is stable.
    def.contactHertz = 1e9F;
    def.maximumLinearSpeed = units.meters(10 * limits::speed);
    return def;
}

class Box2dSimulator final : public detail::JointedSimulator<Joint> {
public:
    Box2dSimulator(const SimulationSettings& settings, const Tuning& tuning, ContactRules& rules)
        : settings_(settings),
          units_(units_for(settings.pixels_per_meter)),
          substeps_(static_cast<int>(tuning.at("substeps"))),
          world_(world_def(settings, units_)),
          ground_(make_body(ground_body, Motion::fixed, {}, {})),
          contacts_(world_.id(), units_, settings, rules, bodies_),
          impulses_(bodies_, units_, settings.bounce_speed(), substep_seconds()) {}

    void add_body(BodyIndex body, Motion motion, const BodyState& state,
                  const BodyProperties& properties) override {
        bodies_.add(body, make_body(body, motion, state, properties));
    }

    void remove_body(BodyIndex body) override {
        for (const auto& [number, batch] : bodies_[body].batches()) {
            contacts_.forget_shapes(batch.shapes);
        }
        bodies_.remove(body);
    }

    void set_properties(BodyIndex body, const BodyProperties& properties) override {
        const bool recentered = properties.mass.center != bodies_[body].mass().center;
        bodies_.edit(body).set_properties(properties);
        if (recentered) remake_shapes(body);
    }

    void set_pieces(BodyIndex body, std::uint32_t batch, std::span<const Piece> pieces) override {
        const auto& batches = bodies_[body].batches();
        if (batches.contains(batch)) contacts_.forget_shapes(batches.at(batch).shapes);
        contacts_.add_shapes(body, bodies_.edit(body).set_pieces(batch, pieces), pieces);
        contacts_.overlaps().note_placement(body);
    }

    void set_pose(BodyIndex body, const Pose& pose) override {
        correct_pose(body, pose);
        // A kinematic body is put back on its path in each step.
        if (!bodies_[body].kinematic()) contacts_.overlaps().note_placement(body);
    }

    void correct_pose(BodyIndex body, const Pose& pose) override {
        bodies_.edit(body).set_pose(pose);
    }

    void set_velocity(BodyIndex body, const Velocity& velocity) override {
        bodies_.edit(body).set_velocity(velocity);
    }

    [[nodiscard]] Velocity velocity(BodyIndex body) const override {
        return bodies_[body].velocity();
    }

    void apply_force(BodyIndex body, Vec2 force, float torque) override {
        bodies_.edit(body).apply_force(force, torque);
    }

    void wake(BodyIndex body) override { bodies_.edit(body).wake(); }
    [[nodiscard]] bool awake(BodyIndex body) const override {
        return b2Body_IsAwake(bodies_[body].id());
    }

    // The engine's islands grow from contacts, of which it has none yet.
    bool sleep_together(std::span<const BodyIndex> bodies) override {
        for (const BodyIndex body : bodies) b2Body_SetAwake(bodies_[body].id(), false);
        return false;
    }

    void add_joint(JointIndex joint, const JointSpec& spec) override {
        for_each_lever(spec, &Body::add_lever);
        make_joint(joint, world_.id(), spec, base_of(spec), bodies_[spec.b], units_,
                   substep_seconds());
        add_holds(spec, 1);
    }

    void remove_joint(JointIndex joint) override {
        add_holds(joint_at(joint).spec(), -1);
        for_each_lever(joint_at(joint).spec(), &Body::remove_lever);
        JointedSimulator::remove_joint(joint);
    }

    void set_gravity(Vec2 gravity) override {
        settings_.gravity = gravity;
        b2World_SetGravity(world_.id(), units_.meters(gravity));
        bodies_.edit_all();
    }

    void step(StepReport& report) override {
        const int passes = begin_step();
        // Substeps keep their length, because the engine carries impulses from one to the next.
        for (int pass = 0; pass < passes; ++pass) run_pass((substeps_ + pass) / passes, report);
        // Nothing is pushed farther than the engine looks for contacts.
        const float max_push =
            units_.meters(3 * settings_.pixels_per_meter) * settings_.step_seconds;
        contacts_.overlaps().push_out(bodies_, std::min(max_push, speculative_distance()),
                                      report.moved);
        bodies_.end_step();
        for_each_joint([&](Joint& joint) {
            joint.end_step(base_of(joint.spec()), bodies_[joint.spec().b], settings_.step_seconds);
        });
    }

private:
    [[nodiscard]] Body make_body(BodyIndex index, Motion motion, const BodyState& state,
                                 const BodyProperties& properties) const {
        return {world_.id(), units_, settings_.sleep_speed(), index, motion, state, properties};
    }

    [[nodiscard]] const Body& base_of(const JointSpec& spec) const {
        return spec.a == ground_body ? ground_ : bodies_[spec.a];
    }

    [[nodiscard]] float substep_seconds() const {
        return settings_.step_seconds / static_cast<float>(substeps_);
    }

    void add_holds(const JointSpec& spec, int count) {
        bodies_.add_holds(spec.a, count);
        bodies_.add_holds(spec.b, count);
    }

    void for_each_lever(const JointSpec& spec, void (Body::*change)(JointKind, Vec2)) {
        for (const auto& [body, frame] :
             {std::pair{spec.a, spec.frame_a}, {spec.b, spec.frame_b}}) {
            if (body == ground_body) continue;
            const Vec2 lever = frame.position - bodies_[body].mass().center;
            (bodies_.edit(body).*change)(spec.kind, from_engine(units_.meters(lever)));
        }
    }

    void remake_shapes(BodyIndex body) {
        const auto batches = bodies_[body].batches();
        for (const auto& [number, batch] : batches) set_pieces(body, number, batch.pieces);
    }

    /// Divergence starts at a joint, and spreads to every body that a joint or a contact reaches.
    void recover(std::vector<ContactChange>& changes) {
        std::vector<Joint*> diverged;
        for_each_joint([&](Joint& joint) {
            if (base_of(joint.spec()).diverged() || bodies_[joint.spec().b].diverged()) {
                diverged.push_back(&joint);
            }
        });
        if (diverged.empty()) return;
        for (const BodyIndex body : bodies_.recover(world_.id())) {
            if (!bodies_[body].dynamic()) continue;
            // Nothing else drops the impulses of its contacts.
            for (const auto& [number, batch] : bodies_[body].batches()) {
                contacts_.report_ends(batch.shapes, changes);
            }
            remake_shapes(body);
        }
        for (Joint* joint : diverged) joint->renew();
    }

    /// Returns how many passes the step needs: one, unless a body is fast or a joint asks for more.
    int begin_step() {
        // Semi-implicit Euler runs half a substep of acceleration ahead of the true path. A lead
        // makes up the difference between the engine's substep and that of free flight.
        const float flight_substep = settings_.step_seconds / SimulationSettings::flight_substeps;
        const float strides = bodies_.begin_step(settings_.gravity, settings_.step_seconds,
                                                 (flight_substep - substep_seconds()) / 2);
        lively_ = strides > lively_strides;
        int passes = static_cast<int>(std::ceil(std::min(max_passes_for_speed, strides)));
        for_each_joint([&](Joint& joint) {
            const JointSpec& spec = joint.spec();
            if (joint.begin_step(base_of(spec), bodies_[spec.b], settings_.step_seconds)) {
                passes = substeps_;
            }
        });
        return std::clamp(passes, 1, substeps_);
    }

    void run_pass(int substeps, StepReport& report) {
        const float share = static_cast<float>(substeps) / static_cast<float>(substeps_);
        bodies_.begin_pass();
        for_each_joint([&](Joint& joint) {
            joint.begin_pass(base_of(joint.spec()), bodies_[joint.spec().b],
                             settings_.step_seconds * share);
        });
        impulses_.begin_pass();
        contacts_.begin_pass(settings_.step_seconds * share, lively_,
                             report.wants_impulses ? &impulses_ : nullptr);
        b2World_Step(world_.id(), settings_.step_seconds * share, substeps);
        contacts_.end_pass(report.changes);
        if (report.wants_impulses) {
            impulses_.end_pass(world_.id(), settings_.gravity, settings_.step_seconds * share,
                               report.impulses);
        }
        recover(report.changes);
        bodies_.end_pass(world_.id(), share, report.moved);
        for_each_joint(
            [&](Joint& joint) { joint.end_pass(base_of(joint.spec()), bodies_[joint.spec().b]); });
    }

    SimulationSettings settings_;
    Units units_;
    int substeps_;
    bool lively_ = false;
    EngineWorld world_;
    Body ground_;
    Bodies bodies_;
    Contacts contacts_;
    ImpulseReader impulses_;
};

}  // namespace

std::unique_ptr<Simulator> make_simulator(const SimulationSettings& settings, const Tuning& tuning,
                                          ContactRules& rules) {
    return std::make_unique<Box2dSimulator>(settings, tuning, rules);
}

}  // namespace thud::box2d3
