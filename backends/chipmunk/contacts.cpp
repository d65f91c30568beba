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

}  // namespace

Contacts::Contacts(cpSpace* space, const SimulationSettings& settings, ContactRules& rules)
    : rules_(&rules),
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

void Contacts::report(std::vector<ContactChange>& changes) {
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
    const float restitution = std::max(Body::of(arbiter.body_a).properties().restitution,
                                       Body::of(arbiter.body_b).properties().restitution);
    if (restitution == 0) return;
    for (const cpContact& point : points_of(arbiter)) {
        if (cpvdot(velocity_across(arbiter, point), arbiter.n) < -bounce_speed_)
            arbiter.e = restitution;
    }
}

}  // namespace thud::chipmunk
