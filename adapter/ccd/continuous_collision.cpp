#include "ccd/continuous_collision.hpp"

#include <algorithm>
#include <cassert>

namespace thud::detail {
namespace {

/// A held body goes where its drag has already swept it.
bool is_free_solid(const BodyRecord& record) {
    return record.dynamic() && record.enabled && !record.sensor && !record.pinned &&
           !record.shape.is_empty();
}

}  // namespace

// A fast paddle skips over a slow ball just as a fast ball does over a paddle.
void ContinuousCollision::note_kinematic(const MovedBody& move) {
    const BodyRecord& record = parts_.bodies[move.body];
    const Vec2 travel = move.pose.position - record.pose.position;
    float swing = 0;
    bool swings_fast = false;
    if (record.velocity.angular != 0) {
        const Extent extent = rough_extent(record);
        swing = magnitude(record.velocity.angular) * parts_.step_seconds() * extent.arm;
        swings_fast = extent.is_fast(swing);
        swing = std::min(swing, 2 * extent.arm);
    }
    kinematic_reach_ = std::max(kinematic_reach_, max_norm(travel) + swing);
    if (!parts_.simulation.started() || record.sensor || record.shape.is_empty()) return;

    if (sweeps_solids_) return;
    const bool travels_fast = record.outruns_itself(travel);
    pushers_.push_back({move.body, travels_fast || swings_fast});
    if (sweeps_dynamic_pairs_ || !travels_fast) return;
    const Bounds region = swept(record.bounds(), travel);
    for (const BodyIndex body : caster_.candidates(move.body, Layer::dynamic, region)) {
        add_candidate(body);
    }
}

void ContinuousCollision::before_step(std::span<const MovedBody> kinematic_moves) {
    kinematic_reach_ = parts_.kinematics.longest_fast_path_move();
    pushers_.clear();
    for (const MovedBody& move : kinematic_moves) note_kinematic(move);
    passages_.set_kinematic_reach(kinematic_reach_);

    fast_.clear();
    const Vec2 reach{2 * kinematic_reach_, 0};
    candidates_.keep_if([&](const Candidate& candidate) {
        const BodyIndex body = candidate.body;
        // An advance would stretch its joints.
        if (!is_free_solid(parts_.bodies[body]) || !parts_.joints.of(body).empty()) return false;
        const float distance = sum_norm(abs_each(first_impacts_.coming_travel(body)) + reach);
        if (clearances_.extent_of(body).is_fast(distance)) fast_.push_back(body);
        return false;
    });
    std::ranges::sort(fast_);
    for (const BodyIndex body : fast_) {
        if (sweeps_solids_) {
            first_impacts_.foresee(body, kinematic_reach_);
        } else {
            first_impacts_.advance(body, kinematic_reach_, sweeps_dynamic_pairs_);
        }
    }
}

void ContinuousCollision::enter_pushed_by(const Pusher& pusher) {
    const auto enter = [&](BodyIndex body) {
        if (is_free_solid(parts_.bodies[body])) search_.enter(body, SweepScope::kinematic);
    };
    if (!pusher.fast) return parts_.contacts.for_each_neighbour(pusher.body, enter);
    const Bounds region =
        recorded_path(parts_, pusher.body).covered_by(parts_.bodies[pusher.body].shape);
    for (const BodyIndex body : caster_.candidates(pusher.body, Layer::dynamic, region)) {
        // An engine's broad phase may also give some that are merely near.
        if (meet(parts_.bodies[body].bounds(), region)) enter(body);
    }
}

void ContinuousCollision::report_passages(BodyIndex body) {
    if (is_free_solid(parts_.bodies[body])) add_candidate(body);
    if (!first_impacts_.has_impact(body))
        return passages_.report(body, recorded_path(parts_, body));
    for (const BodyPath& path : first_impacts_.paths_of(body)) passages_.report(body, path);
}

void ContinuousCollision::enter_fast(BodyIndex body) {
    if (sweeps_solids_ || !is_free_solid(parts_.bodies[body])) return report_passages(body);
    SweptBody& swept = search_.enter(body, SweepScope::dynamic);
    if (first_impacts_.has_impact(body)) {
        first_impacts_.take_back(body);
        const auto [before, after] = first_impacts_.paths_of(body);
        swept.path = before;
        swept.next_path = after;
        parts_.simulation.correct_pose(body);
        parts_.broad_phase.note_change(body);
    } else {
        add_whole_turns(swept.path,
                        parts_.simulation.velocity(body).angular * parts_.step_seconds());
    }
    search_.note_path(swept);
}

float ContinuousCollision::sort_out(BodyIndex body, const MoveNote& note) {
    const Velocity& velocity = note.velocity;
    const BodyRecord& record = parts_.bodies[body];
    if (!record.enabled || record.shape.is_empty()) return 0;
    const bool solid = !record.sensor && !record.pinned;
    const Extent& extent = solid ? clearances_.extent_of(body) : rough_extent(record);
    const float distance = extent.distance(record.previous, record.pose);
    const float speed = sum_norm(velocity.linear) + magnitude(velocity.angular) * extent.arm;
    // An engine's soft contacts can let a driven body sink as far as it went, and two that each
    // went half their thickness can have changed sides.
    const float reach = solid && !sweeps_solids_ ? 2 * distance : distance;
    const bool fast = extent.is_fast(std::max(reach, speed * parts_.step_seconds())) ||
                      first_impacts_.has_impact(body);
    if (fast) fast_.push_back(body);
    if (lifts_landings_ && solid && !fast && distance > landings_.max_depth()) {
        // Any clearance counts up to a safe depth inside a wall.
        if (!clearances_.is_clear(body, distance + extent.safe_depth())) landings_.lift(body);
    }

    const bool needs_check = sweeps_solids_ ? !note.in_the_open : !fast;
    if (solid && needs_check && !clearances_.is_clear(body, distance)) {
        search_.enter(body, sweeps_solids_ ? SweepScope::core : SweepScope::walls);
    }
    return fast ? 0 : distance;
}

void ContinuousCollision::after_step(const StepReport& report) {
    assert(report.notes.size() == report.moved.size());
    fast_.clear();
    float slow_reach = 0;
    // Where the engine sweeps solids, a body's speed matters only to the sensors that it may cross.
    const bool walls_only = sweeps_solids_ && parts_.broad_phase.is_empty(Layer::sensor);
    for (std::size_t i = 0; i < report.moved.size(); ++i) {
        if (walls_only && report.notes[i].in_the_open) continue;
        slow_reach = std::max(slow_reach, sort_out(report.moved[i].body, report.notes[i]));
    }
    if (walls_only) fast_.clear();
    search_.set_reaches(kinematic_reach_, slow_reach);

    std::ranges::sort(fast_);
    for (const BodyIndex body : fast_) enter_fast(body);
    first_impacts_.end_step();
    for (const Pusher& pusher : pushers_) enter_pushed_by(pusher);

    missed_impacts_.solve();
    for (const SweptBody& swept : search_.bodies()) {
        if (swept.scope == SweepScope::dynamic) add_candidate(swept.body);
    }
    search_.clear();
}

}  // namespace thud::detail
