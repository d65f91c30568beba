#include "backends/box2d3/body.hpp"

#include <cassert>
#include <cmath>
#include <utility>

#include "backends/box2d3/shapes.hpp"

namespace thud::box2d3 {
namespace {

/// Inertia over mass, in square meters. With less, rounding in a contact's arm spins the body.
constexpr float min_spread = 1e-8F;

b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

}  // namespace

Body::Body(b2WorldId world, Units units, float sleep_speed, BodyIndex index, Motion motion,
           const BodyState& state, const BodyProperties& properties)
    : units_(units),
      motion_(motion),
      center_{to_world(state.pose, properties.mass.center), state.pose.rotation},
      properties_(properties) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type_of(motion);
    def.position = units.meters(center_.position);
    def.rotation = to_engine(center_.rotation);
    // A kinematic body that is awake would wake the sleepers on it. Moving it wakes it.
    def.isAwake = state.awake && dynamic();
    def.sleepThreshold = units.meters(sleep_speed);
    def.gravityScale = properties.gravity_scale;
    def.allowFastRotation = true;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never used as a pointer
    def.userData = reinterpret_cast<void*>(std::uintptr_t{index});
    id_ = b2CreateBody(world, &def);
    apply_mass();
    if (motion != Motion::fixed && state.awake) set_velocity(state.velocity);
}

void Body::set_properties(const BodyProperties& properties) {
    const Pose kept = pose();
    const bool recentered = properties.mass.center != properties_.mass.center;
    properties_ = properties;
    if (recentered) set_pose(kept);
    apply_mass();
    b2Body_SetGravityScale(id_, properties.gravity_scale);

    const b2SurfaceMaterial material = shape_def().material;
    for (const auto& [number, batch] : batches_) {
        for (const b2ShapeId shape : batch.shapes) {
            b2Shape_SetFriction(shape, material.friction);
            b2Shape_SetRestitution(shape, material.restitution);
        }
    }
}

std::span<const b2ShapeId> Body::set_pieces(std::uint32_t batch, std::span<const Piece> pieces) {
    std::vector<b2ShapeId>& shapes = batches_[batch].shapes;
    for (const b2ShapeId shape : shapes) b2DestroyShape(shape, false);
    shapes.clear();
    for (const Piece& piece : pieces) {
        b2ShapeDef def = shape_def();
        if (const std::optional<PieceSurface>& surface = piece.surface) {
            def.material.friction = surface->root_friction * surface->root_friction;
            def.material.restitution = surface->restitution;
            def.material.rollingResistance = surface->rolling_resistance;
            // Box2D's tangent is a negative quarter turn from its normal.
            def.material.tangentSpeed = -units_.meters(surface->speed);
        }
        shapes.push_back(attach(id_, def, piece.convex, properties_.mass.center, units_));
    }
    if (dynamic()) {
        batches_[batch].pieces.assign(pieces.begin(), pieces.end());
        // This finds the extents that sleep and continuous collision need, and clears the mass.
        b2Body_ApplyMassFromShapes(id_);
        apply_mass();
    }
    if (batches_.size() == 1) strides_per_pixel_ = strides_per_radian_ = 0;
    if (pieces.empty()) {
        batches_.erase(batch);
        return {};
    }
    measure_strides(pieces);
    return shapes;
}

void Body::set_pose(const Pose& pose) {
    center_ = {to_world(pose, properties_.mass.center), pose.rotation};
    b2Body_SetTransform(id_, units_.meters(center_.position), to_engine(center_.rotation));
}

Velocity Body::velocity() const {
    return {units_.pixels(b2Body_GetLinearVelocity(id_)) - lead_.linear,
            b2Body_GetAngularVelocity(id_) - lead_.angular};
}

void Body::set_velocity(const Velocity& velocity) {
    lead_ = {};
    given_velocity_ = velocity;
    set_engine_velocity(velocity);
    // Box2D would take a slow kinematic body for one at rest, and stop it.
    if (!dynamic()) b2Body_EnableSleep(id_, velocity == Velocity{});
}

void Body::apply_force(Vec2 force, float torque) {
    force_ = force;
    torque_ = torque;
}

void Body::apply_impulse(Vec2 impulse, float angular) const {
    if (!dynamic()) return;
    b2Body_ApplyLinearImpulseToCenter(id_, units_.meters(impulse * mass_scale_), false);
    b2Body_ApplyAngularImpulse(id_, units_.meters(units_.meters(angular * mass_scale_)), false);
}

// `b2Body_SetAwake` leaves the timer of a body that is awake as it is.
void Body::wake() {
    woken_ = true;
    b2Body_EnableSleep(id_, false);
}

void Body::add_lever(JointKind kind, Vec2 lever) {
    ++joint_count_;
    levers_.add(kind, lever);
    apply_mass();
}

void Body::remove_lever(JointKind kind, Vec2 lever) {
    --joint_count_;
    levers_.remove(kind, lever);
    apply_mass();
}

bool Body::diverged() const {
    const b2Transform transform = b2Body_GetTransform(id_);
    return detail::is_runaway(velocity()) || detail::is_far_out(units_.pixels(transform.p)) ||
           !b2IsValidRotation(transform.q);
}

void Body::recover() {
    b2Body_SetTransform(id_, units_.meters(center_.position), to_engine(center_.rotation));
    set_velocity(dynamic() ? Velocity{} : given_velocity_);
}

void Body::add_holds(int count) {
    holds_ += count;
    assert(holds_ >= 0);
    // Whatever holds the body takes up its lead.
    if (held()) lead_ = {};
}

void Body::begin_step(Vec2 gravity, float lead_seconds) {
    if (!dynamic() || held() || !b2Body_IsAwake(id_)) return;
    const MassProperties& mass = properties_.mass;
    const Velocity lead{acceleration(gravity) * lead_seconds,
                        mass.inertia > 0 ? torque_ / mass.inertia * lead_seconds : 0};
    if (lead == lead_) return;
    const Velocity now = velocity();
    set_engine_velocity({now.linear + lead.linear, now.angular + lead.angular});
    lead_ = lead;
}

// The engine clears forces after each of its steps.
void Body::begin_pass() const {
    if (force_ != Vec2{})
        b2Body_ApplyForceToCenter(id_, units_.meters(force_ * mass_scale_), false);
    if (torque_ != 0)
        b2Body_ApplyTorque(id_, units_.meters(units_.meters(torque_ * mass_scale_)), false);
}

bool Body::end_step() {
    if (std::exchange(woken_, false)) b2Body_EnableSleep(id_, true);
    const bool forced = force_ != Vec2{} || torque_ != 0;
    apply_force({}, 0);
    // The engine judges a spin by the speed of the body's rim, and this one has none.
    constexpr float resting_spin = 0.035F;
    const bool spins_bare =
        dynamic() && batches_.empty() && magnitude(b2Body_GetAngularVelocity(id_)) > resting_spin;
    if (spins_bare) wake();
    return forced || spins_bare;
}

b2ShapeDef Body::shape_def() const {
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.friction = properties_.root_friction * properties_.root_friction;
    def.material.restitution = properties_.restitution;
    def.density = 0;
    def.updateBodyMass = false;
    def.enableContactEvents = true;
    def.enablePreSolveEvents = true;
    return def;
}

void Body::set_engine_velocity(const Velocity& velocity) {
    const bool turns = !dynamic() || properties_.mass.inertia > 0;
    b2Body_SetLinearVelocity(id_, units_.meters(velocity.linear));
    b2Body_SetAngularVelocity(id_, turns ? velocity.angular : 0);
}

void Body::apply_mass() {
    if (!dynamic()) return;
    const detail::EngineMass mass =
        units_.mass(properties_.mass,
                    std::max(min_spread * engine_meter() * engine_meter(), levers_.min_spread()));
    b2Body_SetMassData(id_, {mass.mass, {0, 0}, mass.inertia});
    mass_scale_ = mass.scale;
    inverse_mass_ = 1 / mass.mass;
    inverse_inertia_ = mass.inertia > 0 ? 1 / mass.inertia : 0;
    if (mass.inertia > 0) return;
    b2Body_SetAngularVelocity(id_, 0);
    lead_.angular = 0;
}

// A body may go half its thickness. The engine turns a contact's point with its body, so a round
// one sinks as it rolls, by half its radius times the square of the turn.
void Body::measure_strides(std::span<const Piece> pieces) {
    const float reach = units_.pixels(speculative_distance());
    Bounds bounds = Bounds::empty();
    for (const Piece& piece : pieces) {
        bounds = merged(bounds, bounds_of(piece.convex.view()));
        strides_per_radian_ = std::max(strides_per_radian_, std::sqrt(piece.convex.radius / reach));
    }
    const float half_thickness = std::min(bounds.size().x, bounds.size().y) / 2;
    strides_per_pixel_ = std::max(strides_per_pixel_, 1 / std::max(half_thickness, reach));
}

}  // namespace thud::box2d3
