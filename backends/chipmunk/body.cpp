#include "backends/chipmunk/body.hpp"

#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

namespace thud::chipmunk {
namespace {

/// Parking moves a body's shapes to another tree, so a short pause does not count.
constexpr float seconds_to_park = 0.05F;

// Chipmunk would also collide kinematic bodies with static ones and with each other.
constexpr cpBitmask dynamic_bit = 1;
constexpr cpBitmask other_bit = 2;
constexpr cpShapeFilter meets_all{0, dynamic_bit, dynamic_bit | other_bit};
constexpr cpShapeFilter meets_dynamic{0, other_bit, dynamic_bit};

cpBody* new_body(Motion motion, const Velocity& velocity) {
    if (motion == Motion::dynamic) return cpBodyNew(1, 1);
    return velocity == Velocity{} ? cpBodyNewStatic() : cpBodyNewKinematic();
}

cpShape* new_shape(cpBody* body, const Convex& convex, cpFloat skin) {
    const auto vertices = vertices_of(convex);
    const cpFloat radius = convex.radius + skin;
    if (convex.count == 1) return cpCircleShapeNew(body, radius, vertices[0]);
    if (convex.count == 2) return cpSegmentShapeNew(body, vertices[0], vertices[1], radius);
    return cpPolyShapeNewRaw(body, static_cast<int>(convex.count), vertices.data(), radius);
}

}  // namespace

Body::Body(Space& space, BodyIndex index, Motion motion, const BodyState& state,
           const BodyProperties& properties)
    : body_(new_body(motion, state.velocity)),
      index_(index),
      motion_(motion),
      properties_(properties),
      space_(&space) {
    cpBodySetUserData(body_.get(), this);
    cpBodySetVelocityUpdateFunc(body_.get(), accelerate);
    space.add(body_.get());
    apply_mass();
    set_pose(state.pose);
    if (motion != Motion::fixed) set_velocity(state.velocity);
    if (!state.awake) cpBodySleep(body_.get());
}

void Body::destroy() {
    assert(body_->constraintList == nullptr && "its joints go first");
    for (auto& [number, shapes] : batches_) space_->remove(shapes);
    space_->remove(std::move(body_));
}

void Body::set_properties(const BodyProperties& properties) {
    const MassProperties old = std::exchange(properties_, properties).mass;
    const MassProperties& mass = properties.mass;
    if (mass.mass != old.mass || mass.inertia != old.inertia || mass.center != old.center) {
        apply_mass();
    }
    // Chipmunk multiplies the two values anew in every step.
    CP_BODY_FOREACH_SHAPE(body_, shape) shape->u = properties.root_friction;
}

void Body::set_pieces(std::uint32_t batch, std::span<const Piece> pieces) {
    std::vector<Owned<cpShape>>& shapes = batches_[batch];
    space_->remove(shapes);
    shapes.clear();
    surfaces_.erase(batch);
    for (const Piece& piece : pieces) {
        cpShape* shape = shapes.emplace_back(make_shape(piece)).get();
        if (piece.surface) {
            std::vector<PieceSurface>& surfaces = surfaces_[batch];
            surfaces.reserve(pieces.size());
            shape->userData = &surfaces.emplace_back(*piece.surface);
            shape->u = piece.surface->root_friction;
        }
        space_->add(shape);
    }
    if (shapes.empty()) batches_.erase(batch);
}

Pose Body::pose() const {
    const cpTransform& transform = body_->transform;
    const Vec2 turn = from_engine({transform.a, transform.b});
    return {from_engine({transform.tx, transform.ty}), {turn.x, turn.y}};
}

void Body::set_pose(const Pose& pose) {
    // Setting the angle swings the origin about the centre of mass, so it comes first.
    cpBodySetAngle(body_.get(), std::atan2(cpFloat{pose.rotation.sin}, cpFloat{pose.rotation.cos}));
    cpBodySetPosition(body_.get(), to_engine(pose.position));
    if (cpBodyGetType(body_.get()) == CP_BODY_TYPE_STATIC) {
        cpSpaceReindexShapesForBody(space_->get(), body_.get());
    }
}

Velocity Body::velocity() const {
    // Chipmunk leaves a sleeping body its last, small velocity.
    if (!awake()) return {};
    return {from_engine(body_->v), static_cast<float>(body_->w)};
}

void Body::set_velocity(const Velocity& velocity) {
    if (velocity != Velocity{}) {
        seconds_still_ = 0;
        if (cpBodyGetType(body_.get()) == CP_BODY_TYPE_STATIC) {
            // Sleeping contacts and joints are filed by their bodies' types, so they wake first.
            cpBodyActivateStatic(body_.get(), nullptr);
            CP_BODY_FOREACH_CONSTRAINT(body_.get(), joint) cpConstraintActivateBodies(joint);
            cpBodySetType(body_.get(), CP_BODY_TYPE_KINEMATIC);
        }
    }
    const bool turns = motion_ != Motion::dynamic || properties_.mass.inertia > 0;
    cpBodySetVelocity(body_.get(), to_engine(velocity.linear));
    cpBodySetAngularVelocity(body_.get(), turns ? velocity.angular : 0);
}

void Body::set_force(Vec2 force, float torque) {
    force_ = force;
    torque_ = torque;
}

bool Body::first_seen_in(std::uint64_t step) {
    return std::exchange(last_seen_, step) != step;
}

void Body::park_if_still(float step_seconds) {
    assert(motion_ == Motion::kinematic);
    if (velocity() != Velocity{}) return;
    seconds_still_ += step_seconds;
    if (seconds_still_ < seconds_to_park) return;
    CP_BODY_FOREACH_SHAPE(body_, shape) cpShapeCacheBB(shape);
    cpBodySetType(body_.get(), CP_BODY_TYPE_STATIC);
}

/// Chipmunk has no gravity scale, and clears a force after each substep.
void Body::accelerate(cpBody* body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    const Body& self = of(body);
    body->f = to_engine(self.force_);
    body->t = self.torque_;
    cpBodyUpdateVelocity(body, cpvmult(gravity, self.properties_.gravity_scale), damping, seconds);
    body->v = body->v + self.deferred_linear_;
    body->w += self.deferred_angular_;
}

void Body::apply_mass() {
    if (motion_ != Motion::dynamic) return;
    const MassProperties& mass = properties_.mass;
    assert(mass.mass > 0);
    const bool turns = mass.inertia > 0;
    const cpVect origin = cpBodyGetPosition(body_.get());
    cpBodySetMass(body_.get(), mass.mass);
    cpBodySetMoment(body_.get(), turns ? mass.inertia : std::numeric_limits<cpFloat>::infinity());
    cpBodySetCenterOfGravity(body_.get(), to_engine(mass.center));
    cpBodySetPosition(body_.get(), origin);
    if (!turns) body_->w = 0;
}

Owned<cpShape> Body::make_shape(const Piece& piece) const {
    Owned<cpShape> shape{new_shape(body_.get(), piece.convex, space_->skin())};
    shape->u = properties_.root_friction;
    shape->filter = motion_ == Motion::dynamic ? meets_all : meets_dynamic;
    shape->type = piece.tag;
    return shape;
}

}  // namespace thud::chipmunk
