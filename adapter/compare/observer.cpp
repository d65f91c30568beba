#include "compare/observer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <utility>

#include "shapes/geometry.hpp"

namespace thud::detail {
namespace {

using State = Playback::State;

constexpr float resting_meters_per_second = 0.02F;
constexpr float resting_degrees_per_second = 2;

bool same(const Shape& a, const Shape& b) {
    const Primitive& p = ShapeAccess::primitive(a);
    const Primitive& q = ShapeAccess::primitive(b);
    return ShapeAccess::geometry(a) == ShapeAccess::geometry(b) && p.kind == q.kind &&
           p.first == q.first && p.second == q.second && p.rotation == q.rotation &&
           p.radius == q.radius;
}

State state_of(const BodyDef& def, bool asleep) {
    if (!def.enabled) return State::disabled;
    if (def.sensor) return State::sensor;
    if (def.motion == Motion::fixed) return State::fixed;
    if (def.motion == Motion::kinematic) return State::kinematic;
    return asleep ? State::asleep : State::awake;
}

/// Neighbours go different ways, since moving them all alike would change nothing between them.
Vec2 nudged(Vec2 position, Role role, float nudge) {
    constexpr double golden_angle = 137.508;
    const double turn = golden_angle * (role + 1);
    // Drawn toward the diagonals: a nudge along an axis upsets nothing that is balanced on it.
    const Rotation way = degrees(turn + (45 - std::fmod(turn, 90)) * 0.6).rotation();
    // Far from the origin, a smaller move would be rounded away.
    const float least = max_norm(position) * std::numeric_limits<float>::epsilon();
    return position + Vec2{way.cos, way.sin} * std::max(nudge, least);
}

}  // namespace

Observer::Observer(std::unique_ptr<Playthrough> playthrough, Roster& roster, float nudge)
    : playthrough_(std::move(playthrough)), roster_(&roster), nudge_(nudge) {
    if (!playthrough_) throw Error("the source of playthroughs returned null");
}

StepSample Observer::observe(std::uint64_t step) {
    StepSample sample;
    if (step > 0) {
        const auto start = std::chrono::steady_clock::now();
        playthrough_->step();
        sample.seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::fill(bodies_, Playback::Body{});
    at_rest_ = true;
    for (const BodyId id : world().bodies()) sample.energy += observe_body(id);
    note_events(step);
    sample.penetration = penetration();
    return sample;
}

Observer::Known& Observer::known(BodyId id) {
    const auto entry = known_.find(id);
    if (entry != known_.end()) return entry->second;
    return known_[id] = {.role = roster_->role_of(playthrough_->name(id))};
}

double Observer::observe_body(BodyId id) {
    World& world = playthrough_->world();
    Known& body = known(id);
    if (!body.start && nudge_ > 0 && world.motion(id) == Motion::dynamic) {
        world.teleport(id, nudged(world.position(id), body.role, nudge_));
    }
    const BodyDef def = world.definition(id);
    const Shape shape = world.whole_shape(id);
    if (!body.start || !same(body.shape, shape)) note_shape(body, shape);
    const Vec2 center = world.center_of_mass(id);
    if (!body.start) body.start = center;

    if (body.role >= bodies_.size()) bodies_.resize(body.role + 1);
    if (bodies_[body.role].state != State::absent) {
        throw Error("two bodies are named '" + roster_->names()[body.role] + "'");
    }
    bodies_[body.role] = {.position = def.position,
                          .degrees = def.angle.degrees(),
                          .shape = body.shape_index,
                          .state = state_of(def, world.asleep(id))};
    if (def.motion != Motion::dynamic || !def.enabled) return 0;

    const double speed = length(def.velocity);
    const double spin = def.spin.radians();
    if (speed > resting_meters_per_second * world.config().pixels_per_meter ||
        std::abs(def.spin.degrees()) > resting_degrees_per_second) {
        at_rest_ = false;
    }
    const double kinetic = (speed * speed + spin * spin * world.inertia(id) / world.mass(id)) / 2;
    const double potential = def.gravity_scale * dot(world.gravity(), *body.start - center);
    return world.mass(id) * (kinetic + potential);
}

void Observer::note_shape(Known& body, const Shape& shape) {
    body.shape = shape;
    body.shape_index = roster_->keep(shape);
}

void Observer::note_events(std::uint64_t step) {
    const auto note = [&](ContactEvent::Type type, BodyId a, BodyId b) {
        const Role first = known(a).role;
        const Role second = known(b).role;
        events_.push_back({std::min(first, second), std::max(first, second), type, step});
    };
    if (step == 0) {
        // Whatever events the world holds now are older than the comparison.
        for (const BodyContact& contact : world().contacts()) {
            note(ContactEvent::Type::begin, contact.a, contact.b);
        }
        return;
    }
    for (const ContactEvent& event : world().events()) note(event.type, event.a, event.b);
}

float Observer::penetration() const {
    float deepest = 0;
    for (const BodyContact& contact : world().contacts()) {
        if (contact.depth <= deepest || !world().contains(contact.a) ||
            !world().contains(contact.b)) {
            continue;
        }
        const BodyDef a = world().definition(contact.a);
        const BodyDef b = world().definition(contact.b);
        const bool pushed = a.motion == Motion::dynamic || b.motion == Motion::dynamic;
        if (pushed && !a.sensor && !b.sensor) deepest = contact.depth;
    }
    return deepest;
}

std::vector<Playback::Joint> Observer::joints() const {
    std::vector<Playback::Joint> joints;
    for (const JointId id : world().joints()) {
        const JointState state = world().joint_state(id);
        joints.resize(id.index + 1);
        joints[id.index] = {state.anchor, state.base_anchor, true};
    }
    return joints;
}

}  // namespace thud::detail
