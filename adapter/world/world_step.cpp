// One frame: listeners, fixed steps, events, listeners.

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include "support/checks.hpp"
#include "world/hit_upkeep.hpp"
#include "world/joint_upkeep.hpp"
#include "world/stepping.hpp"

namespace thud {
namespace {

using detail::BodyRecord;
using detail::Entry;
using detail::FrameSpan;
using detail::SteppingScope;
using detail::WorldState;

void take_moves(WorldState& state, std::span<const MovedBody> moves) {
    // The engine's step has pushed the records out of the cache.
    constexpr std::size_t lookahead = 16;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (i + lookahead < moves.size()) state.bodies.prefetch(moves[i + lookahead].body);
        const MovedBody& move = moves[i];
        const bool in_range = detail::within(move.pose.position, limits::coordinate) &&
                              detail::within({move.pose.rotation.cos, move.pose.rotation.sin}, 2);
        BodyRecord& record = state.bodies[move.body];
        if (!in_range) {
            state.set_enabled(move.body, false);
            record.velocity = {};
            continue;
        }
        state.note_move(move.body, std::exchange(record.pose, move.pose));
    }
}

// A swarm of sprites is too large for the cache, so all the work of a fast-path move is done in
// one pass.
[[gnu::flatten]] std::span<const MovedBody> plan_kinematic_moves(WorldState& state,
                                                                 const FrameSpan& frame, int step) {
    const auto moved_fast = [&](BodyIndex body, const Pose& previous) {
        state.moves.record_coming_move(body, previous);
        // Two calls, so that the usual bounds stay in registers.
        const BodyRecord& record = state.bodies[body];
        const detail::Primitive& primitive = detail::ShapeAccess::primitive(record.shape);
        if (is_upright(primitive, record.pose)) {
            state.broad_phase.note_move(body, bounds_of_upright(primitive, record.pose));
        } else {
            state.broad_phase.note_move(body, record.bounds());
        }
    };
    const auto moves = state.kinematics.plan_step(frame.steps - step, frame.overrun, moved_fast);
    state.broad_phase.place_moved();
    return moves;
}

void show_kinematic_moves(WorldState& state) {
    for (const detail::Kinematics::ShownMove& move : state.kinematics.shown_moves()) {
        state.bodies[move.body].pose = move.to;
        state.note_move(move.body, move.from);
    }
}

void wake_sleepless_bodies(WorldState& state) {
    for (const BodyIndex body : state.bodies.tended()) {
        if (!state.bodies[body].extras->def.can_sleep) state.simulation.wake(body);
    }
}

// Without a step, the pairs that a simulator handles are tested too.
void report_contacts(WorldState& state, const StepReport& report, bool stepped) {
    const std::size_t first = state.events.size();
    const std::size_t first_part_event = state.part_events.size();
    const std::size_t first_hit = state.hits.size();
    state.contacts.update(report.changes, !stepped, state.moves.step_count(), state.events);
    state.part_tracker.update(std::span{state.events}.subspan(first), stepped, state.part_events);
    // Before the handlers, whose edits could clear a joint's load.
    detail::break_overloaded_joints(state);
    if (report.wants_impulses) detail::take_impulses(state, report);
    state.ccd.after_contacts();
    state.handlers.run_contact_handlers(std::span{state.events}.subspan(first));
    state.handlers.run_part_handlers(std::span{state.part_events}.subspan(first_part_event));
    state.handlers.run_hit_handlers(std::span{state.hits}.subspan(first_hit));
}

void run_steps(WorldState& state, const FrameSpan& frame) {
    begin_call(state);
    begin_frame(state, frame);
    for (int step = 0; step < frame.steps; ++step) {
        if (step > 0) record_entry(state, Entry::step_answered);
        run_step(state, frame, step);
    }
    end_frame(state, frame);
    end_call(state);
    if (frame.steps > 0) record_entry(state, Entry::step_answered);
    state.handlers.finish();
}

}  // namespace

void detail::begin_call(WorldState& state) {
    state.clear_events();
    state.moves.begin_call();
}

void detail::begin_frame(WorldState& state, const FrameSpan& frame) {
    record_entry(state, Entry::begin_frame, frame);
    if (frame.steps == 0) state.waker.wake_regions();
    state.lasting = Lasting::one_step;
}

void detail::run_step(WorldState& state, const FrameSpan& frame, int step) {
    assert(state.stepping && step < frame.steps);
    state.handlers.run_step_handlers();
    record_entry(state, Entry::step);
    state.waker.wake_regions();
    state.seams.mark_placed_bodies();
    state.drags.before_step();
    state.moves.begin_step();
    const std::span<const MovedBody> kinematic_moves = plan_kinematic_moves(state, frame, step);
    run_motors(state);
    wake_sleepless_bodies(state);
    state.fields.apply();
    state.ccd.before_step(kinematic_moves);
    state.loads.apply(step == 0 ? frame.elapsed_before : 0);
    const StepReport& report = state.simulation.step(wants_impulses(state));
    state.moves.count_step();
    take_moves(state, kinematic_moves);
    take_moves(state, report.moved);
    state.ccd.after_step(report);
    state.drags.after_step();
    state.jams.after_step();
    state.rules.one_way().finish_step(state.moves.step_count());
    show_kinematic_moves(state);
    state.ccd.report_kinematic_passages(kinematic_moves);
    report_contacts(state, report, true);
}

void detail::end_frame(WorldState& state, const FrameSpan& frame) {
    record_entry(state, Entry::end_frame);
    state.lasting = Lasting::one_call;
    state.loads.clear_forces(frame);
}

void detail::end_call(WorldState& state) {
    state.moves.end_call();
    tell_listeners(state, &FrameListener::after_steps);
}

void detail::run_detection(WorldState& state) {
    assert(state.stepping);
    record_entry(state, Entry::detect);
    state.waker.wake_regions();
    // Steps leave solid pairs to the simulator, which has not yet seen where they ended up.
    state.bodies.for_each([&](BodyIndex body) {
        if (!state.bodies[body].dynamic()) return;
        state.broad_phase.note_change(body);
        state.contacts.mark_dirty(body);
    });
    report_contacts(state, {}, false);
}

int World::advance(double frame_seconds) {
    if (!std::isfinite(frame_seconds) || frame_seconds < 0) {
        detail::refuse("frame_seconds", "finite and not negative", frame_seconds);
    }
    const SteppingScope scope(*state_);
    tell_listeners(*state_, &FrameListener::before_steps);
    const FrameSpan frame = state_->clock.add_frame(frame_seconds);
    run_steps(*state_, frame);
    return frame.steps;
}

void World::step() {
    const SteppingScope scope(*state_);
    tell_listeners(*state_, &FrameListener::before_steps);
    state_->clock.show_latest();
    run_steps(*state_, {.steps = 1});
}

void World::detect() {
    const SteppingScope scope(*state_);
    state_->events.clear();
    state_->part_events.clear();
    detail::run_detection(*state_);
    state_->handlers.finish();
}

void World::set_time_scale(double scale) {
    detail::check_range("the time scale", scale, 0, 100);
    state_->clock.time_scale = scale;
}

double World::time_scale() const {
    return state_->clock.time_scale;
}

void World::set_paused(bool paused) {
    state_->clock.paused = paused;
}

bool World::paused() const {
    return state_->clock.paused;
}

std::uint64_t World::step_count() const {
    return state_->moves.step_count();
}
double World::step_seconds() const {
    return state_->clock.step_seconds();
}
std::span<const ContactEvent> World::events() const {
    return state_->events;
}
std::span<const BodyId> World::moved() const {
    return state_->moves.listed();
}

Pose World::drawn_pose(BodyId body) const {
    return state_->moves.drawn_pose(state_->bodies.index_of(body), state_->clock.fraction());
}

}  // namespace thud
