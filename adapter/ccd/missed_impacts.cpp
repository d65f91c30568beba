#include "ccd/missed_impacts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "support/checks.hpp"

namespace thud::detail {
namespace {

// Bounds the work for a body in a narrow gap. It waits out the step where the last one leaves it.
constexpr int max_impacts = 64;
// A light body between a heavy one and a wall would rattle for thousands of impacts before it had
// passed the heavy one's momentum on. After this many it stands firm, as the wall does.
constexpr int impacts_to_brace = 8;

constexpr auto is_later = [](const auto& a, const auto& b) {
    return std::tie(a.time, a.body) > std::tie(b.time, b.body);
};

Velocity change_between(const Velocity& before, const Velocity& after) {
    return {after.linear - before.linear, after.angular - before.angular};
}

/// Stops the body's motion along the normal, and lets nothing move it.
void stand_firm(ImpactBody& body, Vec2 normal) {
    body.velocity = {body.velocity.linear - normal * dot(body.velocity.linear, normal), 0};
    body.inverse_mass = body.inverse_inertia = 0;
}

}  // namespace

int MissedImpacts::changes_of(BodyIndex body) {
    const SweptBody* swept = search_.bodies().find(body);
    return swept != nullptr ? swept->changes : 0;
}

void MissedImpacts::look_ahead(BodyIndex body) {
    const SweptBody* swept = search_.bodies().find(body);
    if (swept == nullptr || swept->impacts >= max_impacts) return;
    const std::optional<MissedImpact> impact = search_.first_impact(*swept);
    if (impact) {
        pending_.push_back(
            {body, impact->hit.time, impact, swept->changes, changes_of(impact->obstacle)});
    } else if (swept->next_path) {
        pending_.push_back({body, swept->path.until, {}, swept->changes});
    } else {
        return;
    }
    std::ranges::push_heap(pending_, is_later);
}

void MissedImpacts::take_next_path(BodyIndex body) {
    SweptBody& swept = search_.bodies()[body];
    passages_.report(body, swept.path);
    swept.path = std::exchange(swept.next_path, std::nullopt).value_or(swept.path);
    ++swept.changes;
    search_.note_path(swept);
}

ImpactBody MissedImpacts::arrive(BodyIndex body, float time) {
    const BodyRecord& record = parts_.bodies[body];
    ImpactBody state{.velocity = parts_.simulation.velocity(body),
                     .center = search_.path_of(body).pivot_at(time)};
    if (!record.dynamic()) return state;
    BodyPath& path = search_.enter(body, SweepScope::dynamic).path;
    path.until = time;
    passages_.report(body, path);
    path.restart_at(time);
    const MassProperties mass = mass_of(record);
    state.inverse_mass = 1 / mass.mass;
    state.inverse_inertia = mass.inertia > 0 ? 1 / mass.inertia : 0;
    return state;
}

void MissedImpacts::leave(BodyIndex body, const Velocity& change, const Velocity& rate) {
    if (!parts_.bodies[body].dynamic()) return;
    SweptBody& swept = search_.bodies()[body];
    const auto is_sane = [](const Velocity& velocity, float seconds) {
        return within(velocity.linear, limits::speed * seconds) &&
               magnitude(velocity.angular) <= limits::spin * seconds;
    };
    const bool goes_on = ++swept.impacts < max_impacts && is_sane(rate, 2 * parts_.step_seconds());
    swept.path.rate = goes_on ? rate : Velocity{};
    swept.next_path.reset();
    ++swept.changes;
    search_.note_path(swept);
    if (change == Velocity{}) return;
    const Velocity before = parts_.simulation.velocity(body);
    parts_.simulation.set_velocity(
        body, slowed_to_limits({before.linear + change.linear, before.angular + change.angular}));
}

bool MissedImpacts::is_braced(BodyIndex body, Vec2 push) {
    // The cosine of 45°. A body that is pushed more aslant slides out along the wall.
    constexpr float square_enough = 0.7F;
    const SweptBody* swept = search_.bodies().find(body);
    return swept != nullptr && swept->impacts >= impacts_to_brace &&
           -dot(push, swept->backing) > square_enough;
}

ImpactSurface MissedImpacts::surface_of(IdPair pair, const TimeOfImpact& hit) {
    const auto part_of = [&](BodyIndex body, BodyIndex other) {
        return part_near(parts_.bodies[body],
                         to_local(search_.path_of(body).at(hit.time), hit.points[0]),
                         &parts_.bodies[other]);
    };
    const PartView a = part_of(pair.a, pair.b);
    const PartView b = part_of(pair.b, pair.a);
    return {hit.normal, hit.points, std::max(a.restitution, b.restitution),
            std::sqrt(a.friction * b.friction)};
}

// Paths are straight, and a body that rides on a turning one needs a curve. So each time that two
// meet again they part faster, until they stay apart for the rest of the step.
float MissedImpacts::parting_for(BodyIndex body, const MissedImpact& impact) {
    constexpr float growth = 4;
    SweptBody& swept = search_.bodies()[body];
    float parting = impact.parting;
    if (swept.last_met == impact.obstacle) {
        const float turn = magnitude(swept.path.rate.angular) +
                           magnitude(search_.path_of(impact.obstacle).rate.angular);
        const float curve = turn * relative_rate(swept.path, search_.path_of(impact.obstacle));
        parting = std::max(parting, std::min(growth * swept.last_parting, curve / 4));
    }
    const auto remember = [&](BodyIndex one, BodyIndex other) {
        if (SweptBody* each = search_.bodies().find(one)) {
            each->last_met = other;
            each->last_parting = parting;
        }
    };
    remember(body, impact.obstacle);
    remember(impact.obstacle, body);
    return parting;
}

// An impact is solved twice: for the velocities, and for the rates along the paths. The two differ
// where the engine changed a velocity part of the way through the step.
void MissedImpacts::resolve(BodyIndex body, const MissedImpact& impact) {
    const BodyIndex obstacle = impact.obstacle;
    const TimeOfImpact& hit = impact.hit;
    ImpactBody a = arrive(obstacle, hit.time);
    ImpactBody b = arrive(body, hit.time);
    ImpactBody path_a = a;
    ImpactBody path_b = b;
    path_a.velocity = search_.path_of(obstacle).rate;
    path_b.velocity = search_.path_of(body).rate;
    if (!hit.found) {
        leave(obstacle, {}, path_a.velocity);
        return leave(body, {}, path_b.velocity);
    }

    ImpactSurface surface = surface_of({obstacle, body}, hit);
    const Vec2 meeting = relative_velocity(a, b, surface);
    if (-dot(meeting, hit.normal) < parts_.simulation.settings().bounce_speed()) {
        surface.restitution = 0;
    }
    if (surface.restitution > 0) {
        // What gravity adds after the impact takes no part in the bounce.
        const float seconds_left = (1 - hit.time) * parts_.step_seconds();
        a.velocity.linear -= parts_.fall_of(obstacle) * seconds_left;
        b.velocity.linear -= parts_.fall_of(body) * seconds_left;
    }
    const Velocity before_a = a.velocity;
    const Velocity before_b = b.velocity;
    if (a.inverse_mass > 0 && is_braced(obstacle, -hit.normal)) {
        for (ImpactBody* each : {&a, &path_a}) stand_firm(*each, hit.normal);
    } else if (a.inverse_mass > 0 && is_braced(body, hit.normal)) {
        for (ImpactBody* each : {&b, &path_b}) stand_firm(*each, hit.normal);
    }
    if (a.inverse_mass == 0) search_.bodies()[body].backing = hit.normal;
    if (b.inverse_mass == 0) search_.bodies()[obstacle].backing = -hit.normal;

    const double impulse = apply_impact(a, b, surface);
    if (impulse > 0) apply_impact(path_a, path_b, surface);
    const Vec2 point = lerp(hit.points[0], hit.points[1], 0.5F);
    parts_.simulation.note_impulse(
        {{obstacle, search_.path_of(obstacle).at(hit.time).rotation, point - a.center, before_a},
         {body, search_.path_of(body).at(hit.time).rotation, point - b.center, before_b},
         point,
         hit.normal,
         static_cast<float>(impulse)});
    push_apart(path_a, path_b, surface, parting_for(body, impact));
    leave(obstacle, change_between(before_a, a.velocity), path_a.velocity);
    leave(body, change_between(before_b, b.velocity), path_b.velocity);
    parts_.contacts.note_passing_contact({.a = obstacle,
                                          .b = body,
                                          .point = point,
                                          .axis = hit.normal,
                                          .relative_velocity = meeting});
}

void MissedImpacts::commit(const SweptBody& swept) {
    if (swept.scope == SweepScope::dynamic) passages_.report(swept.body, swept.path);
    if (swept.impacts == 0) return;
    BodyRecord& record = parts_.bodies[swept.body];
    const Pose end = swept.path.at(1);
    if (!within(end.position, limits::coordinate)) return;
    if (!parts_.moves.moved_in_last_step(swept.body)) {
        parts_.moves.record_move(swept.body, record.pose);
    }
    record.pose = end;
    parts_.simulation.correct_pose(swept.body);
    parts_.simulation.wake(swept.body);
    parts_.broad_phase.note_change(swept.body);
}

void MissedImpacts::solve() {
    for (const SweptBody& swept : search_.bodies()) look_ahead(swept.body);
    while (!pending_.empty()) {
        std::ranges::pop_heap(pending_, is_later);
        const Pending next = pending_.back();
        pending_.pop_back();
        // Its path has changed since, and was looked along then.
        if (next.body_changes != changes_of(next.body)) continue;
        if (!next.impact) {
            take_next_path(next.body);
        } else if (next.obstacle_changes == changes_of(next.impact->obstacle)) {
            resolve(next.body, *next.impact);
            look_ahead(next.impact->obstacle);
        }
        look_ahead(next.body);
    }

    // The order in which they were entered depends on the engine and on the clearances.
    order_.clear();
    for (const SweptBody& swept : search_.bodies()) order_.push_back(swept.body);
    std::ranges::sort(order_);
    for (const BodyIndex body : order_) commit(search_.bodies()[body]);
}

}  // namespace thud::detail
