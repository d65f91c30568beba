#include "engine/contact_update.hpp"

#include <utility>

#include <hwy/cache_control.h>

#include "engine/contacts.hpp"

#include "engine/islands.hpp"
#include "engine/lane_setup.hpp"
#include "engine/narrow_phase.hpp"
#include "engine/scene_order.hpp"

namespace thud::native {
namespace {

constexpr std::size_t min_contacts = 64;

// How many contacts ahead each stage of a prefetch runs.
constexpr std::size_t lookahead = 6;

std::vector<Finding>& findings_of(State& state) {
    return state.scratch.per_worker.front().findings;
}

template <class T>
void prefetch_whole(const T& item) {
    hwy::Prefetch(&item);
    hwy::Prefetch(reinterpret_cast<const char*>(&item) + sizeof(T) - 1);
}

void prefetch_pair(const State& state, std::uint32_t id) {
    prefetch_whole(state.colliders[state.contacts[id].colliders.a]);
    prefetch_whole(state.colliders[state.contacts[id].colliders.b]);
    prefetch_whole(state.bodies[state.contacts.nodes(id).a]);
    prefetch_whole(state.bodies[state.contacts.nodes(id).b]);
}

// Half the tolerance, since the gap may grow by the other half before it is measured again.
bool parted(const State& state, const Measurement& measurement) {
    return measurement.count == 0 ||
           measurement.min_gap() > 0.5F * state.settings.contact_tolerance();
}

void measure_watched(State& state, std::span<WatchedContact> watched, WorkerScratch& scratch) {
    for (WatchedContact& entry : watched) {
        const ColliderBounds& a = state.bounds[entry.colliders.a];
        const ColliderBounds& b = state.bounds[entry.colliders.b];
        if (!meet(a.padded, b.padded)) {
            scratch.ids.push_back(entry.contact);
        } else if (meet(a.swept, b.swept)) {
            const Measurement measurement = measure(state, entry.colliders);
            if (measurement.count > 0) {
                scratch.findings.push_back({entry.contact, measurement});
                continue;
            }
        }
        if (!std::exchange(entry.apart, true)) scratch.findings.push_back({entry.contact});
    }
}

// Most contacts only need their lanes rewritten, which touches nothing that another thread does.
void measure_outdated(State& state, std::span<const std::uint32_t> ids, WorkerScratch& scratch) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i + 2 * lookahead < ids.size()) {
            prefetch_whole(state.contacts[ids[i + 2 * lookahead]]);
            prefetch_pair(state, ids[i + lookahead]);
        }
        const std::uint32_t id = ids[i];
        Contact& contact = state.contacts[id];
        if (!contact.lane.valid()) continue;
        const Lane lane = state.lanes[contact.lane];
        contact.warm_start = read_warm_start(lane, contact.lane.kind.point_count);
        const Measurement measurement = measure(state, contact.colliders);
        const bool needs_leader = measurement.count == 0 || measurement.screened ||
                                  (contact.reported && parted(state, measurement)) ||
                                  measurement.count != contact.lane.kind.point_count;
        if (needs_leader) {
            scratch.findings.push_back({id, measurement});
        } else {
            write_lane(state, contact, measurement, lane);
        }
    }
}

void report_parting(State& state, std::uint32_t id, StepReport& report) {
    if (!std::exchange(state.contacts[id].reported, false)) return;
    const IdPair bodies = state.contacts.nodes(id);
    report.changes.push_back({.a = bodies.a, .b = bodies.b, .touching = false});
}

// Gathers the threads' findings, and returns those from `first` on in the scene's order.
std::span<const Ranked> rank_findings(State& state, std::size_t first) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    for (WorkerScratch& worker : std::span{scratch.per_worker}.subspan(1)) {
        findings.insert(findings.end(), worker.findings.begin(), worker.findings.end());
        worker.findings.clear();
    }
    scratch.ranked.clear();
    for (auto place = static_cast<std::uint32_t>(first); place < findings.size(); ++place) {
        scratch.ranked.push_back({key_of(state.contacts.nodes(findings[place].contact)), place});
    }
    sort_by_scene(state, scratch.ranked, [&](std::uint32_t place) {
        return state.contacts[findings[place].contact].colliders;
    });
    return scratch.ranked;
}

// Lets the world refuse the contact, and tells it of a parting. Returns whether it is to be solved.
bool screen(State& state, Finding& finding, StepReport& report) {
    auto& [id, measurement] = finding;
    Contact& contact = state.contacts[id];
    if (measurement.screened) measurement = screened(state, contact.colliders, measurement);
    if (parted(state, measurement)) report_parting(state, id, report);
    if (measurement.count > 0) return true;
    leave_solver(state, id);
    contact.warm_start.count = 0;
    return false;
}

void update_watched(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    // Waking a body adds its contacts to the end of the list, so an island joins in at once.
    for (std::size_t done = 0; done < state.watched.size();) {
        const std::span<WatchedContact> waiting = std::span{state.watched}.subspan(done);
        done = state.watched.size();
        const std::size_t first = findings.size();
        workers.split(waiting.size(), min_contacts, [&](Range range) {
            measure_watched(state, range.of(waiting), scratch.per_worker[range.index]);
        });
        for (const Ranked& item : rank_findings(state, first)) {
            if (!screen(state, findings[item.place], report)) continue;
            const IdPair bodies = state.contacts.nodes(findings[item.place].contact);
            wake_island(state, bodies.a);
            wake_island(state, bodies.b);
            scratch.unwritten.push_back(item.place);
        }
    }
    for (const std::uint32_t place : scratch.unwritten)
        stop_watching(state, findings[place].contact);
    for (WorkerScratch& worker : scratch.per_worker) {
        for (const std::uint32_t id : worker.ids) remove_contact(state, id);
        worker.ids.clear();
    }
}

void update_outdated(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    const std::size_t first = findings.size();
    const std::span<const std::uint32_t> outdated = state.outdated;
    workers.split(outdated.size(), min_contacts, [&](Range range) {
        measure_outdated(state, range.of(outdated), scratch.per_worker[range.index]);
    });
    state.outdated.clear();

    for (const Ranked& item : rank_findings(state, first)) {
        const auto& [id, measurement] = findings[item.place];
        if (!screen(state, findings[item.place], report)) {
            watch(state, id);
            continue;
        }
        change_lane(state, id, lane_kind_for(state, id, measurement));
        scratch.unwritten.push_back(item.place);
    }
}

void write_lanes(State& state, Workers& workers) {
    const std::span<const std::uint32_t> unwritten = state.scratch.unwritten;
    workers.split(unwritten.size(), min_contacts, [&](Range range) {
        for (const std::uint32_t place : range.of(unwritten)) {
            const auto& [id, measurement] = findings_of(state)[place];
            const Contact& contact = state.contacts[id];
            write_lane(state, contact, measurement, state.lanes[contact.lane]);
        }
    });
}

}  // namespace

void update_contacts(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    update_watched(state, workers, report);
    const std::size_t arrival_count = scratch.unwritten.size();
    update_outdated(state, workers, report);

    const auto arrivals = std::span{scratch.unwritten}.first(arrival_count);
    for (const std::uint32_t place : arrivals) {
        const auto& [id, measurement] = findings[place];
        enter_solver(state, id, lane_kind_for(state, id, measurement));
    }
    write_lanes(state, workers);
    // Many new contacts at once are a new structure, whose weight should be known before it sinks.
    if (8 * arrival_count > state.lanes.count()) state.levels.request();
    scratch.unwritten.clear();
    findings.clear();
}

void report_touch(State& state, std::uint32_t id, const std::vector<Spatial>& velocities,
                  StepReport& report) {
    Contact& contact = state.contacts[id];
    const Lane lane = state.lanes[contact.lane];
    contact.reported = true;
    lane[reported] = 1;

    const IdPair bodies = state.contacts.nodes(id);
    const Vec2 arm_a = read_arm(lane, contact.lane.kind.point_count, lever_a);
    const Vec2 arm_b = read_arm(lane, contact.lane.kind.point_count, lever_b);
    const Vec2 velocity_a = velocity_at(velocity_of(velocities[lane.slot_a()]), arm_a);
    const Vec2 velocity_b = velocity_at(velocity_of(velocities[lane.slot_b()]), arm_b);
    report.changes.push_back(
        {.a = bodies.a,
         .b = bodies.b,
         .touching = true,
         .point = rounded(state.placement_of(state.bodies[bodies.a]).center + arm_a),
         .axis = {lane[axis_x], lane[axis_y]},
         .relative_velocity = velocity_b - velocity_a});
}

void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report) {
    std::vector<Ranked>& ranked = state.scratch.ranked;
    ranked.clear();
    for (const std::uint32_t id : ids) ranked.push_back({key_of(state.contacts.nodes(id)), id});
    sort_by_scene(state, ranked, [&](std::uint32_t id) { return state.contacts[id].colliders; });

    for (const Ranked& item : ranked) {
        report_touch(state, item.place, state.solver_bodies.planned_velocity, report);
    }
}

}  // namespace thud::native
