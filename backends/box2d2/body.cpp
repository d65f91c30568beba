#include "backends/box2d2/body.hpp"

#include <cassert>
#include <cmath>

#include <box2d/b2_contact.h>

#include "backends/box2d2/proxy_shape.hpp"

namespace thud::box2d2 {
namespace {

/// Inertia over mass, in square meters. No proxy shape is smaller than this.
constexpr float min_spread = resting_overlap * resting_overlap / 8;
/// Box2D lets an angle grow, and so lose precision, for as long as a body spins.
constexpr float max_angle = 4 * b2_pi;

b2BodyType type_of(Motion motion) {
    if (motion == Motion::dynamic) return b2_dynamicBody;
    return motion == Motion::kinematic ? b2_kinematicBody : b2_staticBody;
}

float radians_of(Rotation rotation) {
    return std::atan2(rotation.sin, rotation.cos);
}

}  // namespace

Body::Body(b2World& world, Units units, BodyIndex index, Motion motion, const BodyState& state,
           const BodyProperties& properties)
    : units_(units), properties_(properties) {
    b2BodyDef def;
    def.type = type_of(motion);
    def.position = last_position_ = units.meters(to_world(state.pose, properties.mass.center));
    def.angle = last_angle_ = radians_of(state.pose.rotation);
    // A kinematic body that is awake would wake the sleepers on it. Moving it wakes it.
    def.awake = state.awake && motion == Motion::dynamic;
    def.gravityScale = properties.gravity_scale;
    def.userData.pointer = index;
    body_ = world.CreateBody(&def);
    apply_mass();
    if (motion != Motion::fixed && state.awake) set_velocity(state.velocity);
}

void Body::destroy(Surfaces& surfaces) {
    assert(body_->GetJointList() == nullptr && "its joints go first");
    b2World& world = *body_->GetWorld();
    for (const auto& [number, batch] : batches_) {
        for (const b2Fixture* fixture : batch.fixtures) surfaces.erase(fixture);
        if (batch.holder != body_) world.DestroyBody(batch.holder);
    }
    world.DestroyBody(body_);
}

void Body::set_properties(const BodyProperties& properties) {
    if (properties.mass.center != properties_.mass.center) move_center(properties.mass.center);
    properties_ = properties;
    apply_mass();
    body_->SetGravityScale(properties.gravity_scale);

    const b2FixtureDef wanted = material();
    for (const auto& [number, batch] : batches_) {
        for (b2Fixture* fixture : batch.fixtures) {
            fixture->SetFriction(wanted.friction);
            fixture->SetRestitution(wanted.restitution);
        }
        for (auto* edge = batch.holder->GetContactList(); edge != nullptr; edge = edge->next) {
            edge->contact->ResetFriction();
            edge->contact->ResetRestitution();
        }
    }
}

void Body::set_pieces(std::uint32_t batch, std::span<const Piece> pieces, float bounce_speed,
                      Surfaces& surfaces) {
    assert(!body_->GetWorld()->IsLocked());
    auto& [holder, fixtures] = batches_[batch];
    if (holder == nullptr) holder = holder_for(batch);
    for (const b2Fixture* fixture : fixtures) surfaces.erase(fixture);
    // The newest fixture heads the list that Box2D searches.
    for (; !fixtures.empty(); fixtures.pop_back()) holder->DestroyFixture(fixtures.back());
    apply_mass();  // Destroying a fixture clears it.

    for (const Piece& piece : pieces) {
        b2FixtureDef def = material();
        def.restitutionThreshold = units_.meters(bounce_speed);
        def.userData.pointer = piece.tag;
        if (piece.surface) {
            def.friction = piece.surface->root_friction * piece.surface->root_friction;
            def.restitution = piece.surface->restitution;
        }
        const std::size_t first = fixtures.size();
        attach_proxy_shape(*holder, def, piece.convex, properties_.mass.center, units_, fixtures);
        for (const b2Fixture* fixture : std::span{fixtures}.subspan(first)) {
            if (piece.surface) surfaces.given[fixture] = *piece.surface;
            if (fixtures.size() > first + 1 && piece.convex.count == 2 &&
                fixture->GetType() == b2Shape::e_polygon) {
                surfaces.capsule_radii[fixture] = units_.meters(piece.convex.radius);
            }
        }
    }
    if (pieces.empty()) {
        if (holder != body_) body_->GetWorld()->DestroyBody(holder);
        batches_.erase(batch);
    }
}

Pose Body::pose() const {
    const b2Transform& transform = body_->GetTransform();
    const Rotation rotation{transform.q.c, transform.q.s};
    return {units_.pixels(transform.p) - rotate(rotation, properties_.mass.center), rotation};
}

void Body::set_pose(const Pose& pose) {
    last_position_ = units_.meters(to_world(pose, properties_.mass.center));
    last_angle_ = radians_of(pose.rotation);
    body_->SetTransform(last_position_, last_angle_);
    for (const auto& [number, batch] : batches_) {
        if (batch.holder != body_) batch.holder->SetTransform(last_position_, last_angle_);
    }
}

Velocity Body::velocity() const {
    return {units_.pixels(body_->GetLinearVelocity()), body_->GetAngularVelocity()};
}

void Body::set_velocity(const Velocity& velocity) {
    given_velocity_ = velocity;
    const bool turns = !dynamic() || properties_.mass.inertia > 0;
    body_->SetLinearVelocity(units_.meters(velocity.linear));
    body_->SetAngularVelocity(turns ? velocity.angular : 0);
    // Box2D would take a slow kinematic body for one at rest, and stop it.
    if (!dynamic()) body_->SetSleepingAllowed(velocity == Velocity{});
}

void Body::apply_force(Vec2 force, float torque) {
    assert(dynamic());
    body_->ApplyForceToCenter(units_.meters(force * mass_scale_), false);
    body_->ApplyTorque(units_.meters(units_.meters(torque * mass_scale_)), false);
}

void Body::apply_impulse(Vec2 impulse, float angular) {
    body_->ApplyLinearImpulseToCenter(units_.meters(impulse * mass_scale_), false);
    body_->ApplyAngularImpulse(units_.meters(units_.meters(angular * mass_scale_)), false);
}

void Body::add_lever(JointKind kind, Vec2 lever) {
    levers_.add(kind, lever);
    apply_mass();
}

void Body::remove_lever(JointKind kind, Vec2 lever) {
    levers_.remove(kind, lever);
    apply_mass();
}

// The solver also corrects positions, and can so throw a body out of the world at no speed.
bool Body::diverged(float seconds) const {
    const float jump = max_norm(units_.pixels(body_->GetPosition() - last_position_));
    return has_diverged(*body_, units_) ||
           (jump > 2 * limits::speed * seconds && max_norm(pose().position) > limits::coordinate);
}

void Body::recover(float seconds) {
    const Velocity velocity = dynamic() ? Velocity{} : given_velocity_;
    const auto put_back = [&](b2Body& body) {
        if (&body == body_ ? !diverged(seconds) : !has_diverged(body, units_)) return;
        body.SetTransform(last_position_ + seconds * units_.meters(velocity.linear),
                          last_angle_ + seconds * velocity.angular);
        // Box2D ignores a fixed body's new velocity, but clears it on a change of type.
        if (body.GetType() == b2_staticBody) {
            body.SetType(b2_kinematicBody);
            body.SetType(b2_staticBody);
        }
        body.SetLinearVelocity(units_.meters(velocity.linear));
        body.SetAngularVelocity(velocity.angular);
    };
    put_back(*body_);
    for (const auto& [number, batch] : batches_) put_back(*batch.holder);
}

bool Body::finish_step() {
    if (body_->GetType() == b2_staticBody) return false;
    const bool moved = body_->IsAwake() || body_->GetPosition() != last_position_ ||
                       body_->GetAngle() != last_angle_;
    if (!moved) return false;
    last_position_ = body_->GetPosition();
    if (magnitude(body_->GetAngle()) > max_angle) {
        body_->SetTransform(last_position_, body_->GetTransform().q.GetAngle());
    }
    last_angle_ = body_->GetAngle();
    return dynamic();
}

b2Body* Body::holder_for(std::uint32_t batch) {
    if (batch == 0 || body_->GetType() != b2_staticBody) return body_;
    b2BodyDef def;
    def.position = body_->GetPosition();
    def.angle = body_->GetAngle();
    def.userData = body_->GetUserData();
    return body_->GetWorld()->CreateBody(&def);
}

b2FixtureDef Body::material() const {
    // Zero density keeps our mass.
    b2FixtureDef def;
    def.friction = properties_.root_friction * properties_.root_friction;
    def.restitution = properties_.restitution;
    return def;
}

void Body::apply_mass() {
    if (!dynamic()) return;
    const detail::EngineMass mass =
        units_.mass(properties_.mass, std::max(min_spread, levers_.min_spread()));
    const b2MassData data{mass.mass, {0, 0}, mass.inertia};
    body_->SetMassData(&data);
    if (mass.inertia == 0) body_->SetAngularVelocity(0);
    mass_scale_ = mass.scale;
}

void Body::move_center(Vec2 center) {
    const Pose kept = pose();
    const b2Vec2 offset = units_.meters(properties_.mass.center - center);
    for (b2Fixture* each = body_->GetFixtureList(); each != nullptr; each = each->GetNext()) {
        shift_proxy_shape(*each, offset);
    }
    properties_.mass.center = center;
    set_pose(kept);
    body_->SetAwake(true);  // Its contacts hold points in the old frame until they are updated.
}

}  // namespace thud::box2d2
