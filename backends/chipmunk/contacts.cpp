#include "backends/chipmunk/contacts.hpp"

#include <algorithm>
#include <span>

#include "backends/chipmunk/body.hpp"

// An arbiter's user data is not null from when its contact is announced until it parts.
namespace thud::chipmunk {
namespace {

std::span<const cpContact> points_of(const cpArbiter& arbiter) {
    return {arbiter.contacts, static_cast<std::size_t>(arbiter.count)};
}

IdPair bodies_of(const cpArbiter& arbiter) {
    return {Body::of(arbiter.body_a).index(), Body::of(arbiter.body_b).index()};
}

cpVect velocity_across(const cpArbiter& arbiter, const cpContact& point) {
    return relative_velocity(arbiter.body_a, arbiter.body_b, point.r1, point.r2);
}

/// The depth of the skins when the true outlines are flush.
cpFloat skin_depth(const cpArbiter& arbiter) {
    return arbiter.a->space->collisionSlop;
}

ProposedContact measure(const cpArbiter& arbiter) {
    const auto on_a = [&](const cpContact& point) { return cpvadd(arbiter.body_a->p, point.r1); };
    const auto on_b = [&](const cpContact& point) { return cpvadd(arbiter.body_b->p, point.r2); };
    const auto gap = [&](const cpContact& point) {
        const cpFloat skin_gap = cpvdot(cpvsub(on_b(point), on_a(point)), arbiter.n);
        return static_cast<float>(skin_gap + skin_depth(arbiter));
    };
    const auto middle = [&](const cpContact& point) {
        return from_engine(cpvlerp(on_a(point), on_b(point), 0.5));
    };
    const std::span<const cpContact> points = points_of(arbiter);
    const IdPair bodies = bodies_of(arbiter);
    return {.a = bodies.a,
            .b = bodies.b,
            .tag_a = Body::tag_of(arbiter.a),
            .tag_b = Body::tag_of(arbiter.b),
            .axis = from_engine(arbiter.n),
            .gap = std::min(gap(points.front()), gap(points.back())),
            .points = {middle(points.front()), middle(points.back())},
            .frame_a = Body::of(arbiter.body_a).pose(),
            .frame_b = Body::of(arbiter.body_b).pose()};
}

ContactChange touch_of(const cpArbiter& arbiter, const ProposedContact& measured) {
    const std::span<const cpContact> points = points_of(arbiter);
    const cpVect velocity = cpvlerp(velocity_across(arbiter, points.front()),
                                    velocity_across(arbiter, points.back()), 0.5);
    return {.a = measured.a,
            .b = measured.b,
            .touching = true,
            .point = lerp(measured.points[0], measured.points[1], 0.5F),
            .axis = measured.axis,
            .relative_velocity = from_engine(velocity)};
}

/// Whether two corners meet no deeper than their skins. The true outlines then slide past each
/// other, where Chipmunk would catch one on the other.
bool only_skins_meet(const cpArbiter& arbiter) {
    if (arbiter.count < 2) return false;
    const std::span<const cpContact> points = points_of(arbiter);
    const cpFloat sliver = skin_depth(arbiter) / 10;
    return cpvnear(points.front().r1, points.back().r1, sliver) != cpFalse &&
           measure(arbiter).gap > -sliver;
}

/// Chipmunk finds no normal for equal shapes in the same place, and would leave them so. The
/// slightest drift, which is not momentum, gives it one in the next substep.
void break_tie(const cpArbiter& arbiter) {
    constexpr cpVect drift{0, 0.01};
    const bool a_is_dynamic = Body::of(arbiter.body_a).motion() == Motion::dynamic;
    cpBody* body = a_is_dynamic ? arbiter.body_a : arbiter.body_b;
    body->v_bias = cpvsub(body->v_bias, drift);
}

float restitution_of(const cpShape* shape) {
    const PieceSurface* surface = Body::surface_of(shape);
    return surface != nullptr ? surface->restitution
                              : Body::of(shape->body).properties().restitution;
}

/// Without the skin. Zero for a polygon.
cpFloat rolling_radius(const cpShape* shape) {
    if (shape->klass->type == CP_POLY_SHAPE) return 0;
    const bool round = shape->klass->type == CP_CIRCLE_SHAPE;
    return (round ? cpCircleShapeGetRadius(shape) : cpSegmentShapeGetRadius(shape)) -
           shape->space->collisionSlop / 2;
}

}  // namespace

Contacts::Contacts(cpSpace* space, const SimulationSettings& settings, ContactRules& rules)
    : space_(space),
      rules_(&rules),
      bounce_speed_(settings.bounce_speed()),
      flush_depth_(settings.contact_tolerance() / 100) {
    // Set in place, since cpSpaceAddDefaultCollisionHandler adds two look-ups to every contact.
    cpCollisionHandler& handler = space->defaultHandler;
    handler.userData = this;
    handler.beginFunc = [](cpArbiter* arbiter, cpSpace* /*space*/, void* self) -> cpBool {
        const IdPair bodies = bodies_of(*arbiter);
        return static_cast<Contacts*>(self)->rules_->may_collide(bodies.a, bodies.b) ? cpTrue
                                                                                     : cpFalse;
    };
    handler.preSolveFunc = [](cpArbiter* arbiter, cpSpace* /*space*/, void* self) -> cpBool {
        return static_cast<Contacts*>(self)->pre_solve(*arbiter) ? cpTrue : cpFalse;
    };
    handler.separateFunc = [](cpArbiter* arbiter, cpSpace* /*space*/, void* self) {
        static_cast<Contacts*>(self)->part(*arbiter);
    };
}

void Contacts::begin_substep(bool wants_impulses) {
    wants_impulses_ = wants_impulses;
    before_.forget();
}

void Contacts::end_substep(StepReport& report) {
    report_changes(report.changes);
    if (wants_impulses_) report_impulses(report.impulses);
    resist_rolling();
}

void Contacts::report_impulses(std::vector<ContactImpulse>& impulses) const {
    for (const void* each :
         std::span{space_->arbiters->arr, static_cast<std::size_t>(space_->arbiters->num)}) {
        const auto& arbiter = *static_cast<const cpArbiter*>(each);
        // The bodies have been moved on by now.
        const cpVect start = arbiter.body_a->p - arbiter.body_a->v * space_->curr_dt;
        const auto side_of = [&](const cpBody* body, cpVect arm) {
            const Body& owner = Body::of(body);
            return ContactImpulse::Side{owner.index(), owner.pose().rotation, from_engine(arm),
                                        before_.of(owner.index())};
        };
        for (const cpContact& point : points_of(arbiter)) {
            if (point.jnAcc <= 0) continue;
            impulses.push_back({side_of(arbiter.body_a, point.r1),
                                side_of(arbiter.body_b, point.r2), from_engine(start + point.r1),
                                from_engine(arbiter.n), static_cast<float>(point.jnAcc)});
        }
    }
}

void Contacts::prepare_surfaces(cpArbiter& arbiter) {
    const auto surface_of = [](const cpShape* shape) {
        return Body::surface_of(shape) != nullptr ? *Body::surface_of(shape) : PieceSurface{};
    };
    const PieceSurface a = surface_of(arbiter.a);
    const PieceSurface b = surface_of(arbiter.b);
    arbiter.surface_vr = cpvmult(cpvperp(arbiter.n), -cpFloat{a.speed + b.speed});
    const cpFloat lever = std::max(a.rolling_resistance, b.rolling_resistance) *
                          std::max(rolling_radius(arbiter.a), rolling_radius(arbiter.b));
    if (lever <= 0) return;
    rollers_.emplace_back(&arbiter, lever);
    const cpFloat impulse = rolling_.warm_start(&arbiter);
    Body::of(arbiter.body_a).defer_change(cpvzero, -impulse * arbiter.body_a->i_inv);
    Body::of(arbiter.body_b).defer_change(cpvzero, impulse * arbiter.body_b->i_inv);
}

void Contacts::resist_rolling() {
    for (const auto& [arbiter, lever] : rollers_) {
        cpBody* a = arbiter->body_a;
        cpBody* b = arbiter->body_b;
        Body::of(a).drop_deferred();
        Body::of(b).drop_deferred();
        if (!Body::of(a).awake() || !Body::of(b).awake()) continue;
        cpFloat pressure = 0;
        for (const cpContact& point : points_of(*arbiter)) pressure += point.jnAcc;
        const cpFloat impulse =
            rolling_.solve(arbiter, b->w - a->w, a->i_inv + b->i_inv, lever * pressure);
        a->w -= impulse * a->i_inv;
        b->w += impulse * b->i_inv;
    }
    rollers_.clear();
    rolling_.end_substep();
}

void Contacts::report_changes(std::vector<ContactChange>& changes) {
    // Chipmunk finds these in an order that depends on addresses.
    std::ranges::sort(parted_, {}, key_of);
    for (const IdPair pair : parted_) changes.push_back({pair.a, pair.b});
    parted_.clear();

    for (const auto& [arbiter, overlaps, change] : newcomers_) {
        const auto pushed = [](const cpContact& point) { return point.jnAcc > 0; };
        if (!overlaps && std::ranges::none_of(points_of(*arbiter), pushed)) continue;
        arbiter->data = this;
        changes.push_back(change);
    }
    newcomers_.clear();
}

bool Contacts::pre_solve(cpArbiter& arbiter) {
    if (arbiter.n.x == 0 && arbiter.n.y == 0) {
        break_tie(arbiter);
        return false;
    }
    if (only_skins_meet(arbiter)) return false;
    const bool announced = arbiter.data != nullptr;
    const bool tagged = Body::tag_of(arbiter.a) != 0 || Body::tag_of(arbiter.b) != 0;
    if (tagged || !announced) {
        const ProposedContact measured = measure(arbiter);
        if (tagged && !rules_->accepts(measured)) {
            part(arbiter);
            return false;
        }
        if (!announced) {
            newcomers_.push_back(
                {&arbiter, measured.gap < -flush_depth_, touch_of(arbiter, measured)});
        }
    }
    if (wants_impulses_) {
        for (const cpBody* body : {arbiter.body_a, arbiter.body_b})
            before_.note(Body::of(body).index(), Body::of(body).velocity());
    }
    if (Body::surface_of(arbiter.a) != nullptr || Body::surface_of(arbiter.b) != nullptr)
        prepare_surfaces(arbiter);
    mix_restitution(arbiter);
    return true;
}

void Contacts::part(cpArbiter& arbiter) {
    if (arbiter.data == nullptr) return;
    arbiter.data = nullptr;
    parted_.push_back(bodies_of(arbiter));
}

/// Chipmunk would take the product, at any speed. The shapes' own values are zero.
void Contacts::mix_restitution(cpArbiter& arbiter) const {
    const float restitution = std::max(restitution_of(arbiter.a), restitution_of(arbiter.b));
    if (restitution == 0) return;
    for (const cpContact& point : points_of(arbiter)) {
        if (cpvdot(velocity_across(arbiter, point), arbiter.n) < -bounce_speed_)
            arbiter.e = restitution;
    }
}

}  // namespace thud::chipmunk
