#include "engine/contact_update.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/contacts.hpp"
#include "engine/islands.hpp"
#include "engine/lane_setup.hpp"
#include "engine/narrow_phase.hpp"
#include "engine/strain.hpp"

namespace thud::native {
namespace {

constexpr std::size_t least_contacts = 64;

auto piece_order(const State& state, std::uint32_t id) {
    const IdPair colliders = state.contacts[id].colliders;
    const Collider& a = state.colliders[colliders.a];
    const Collider& b = state.colliders[colliders.b];
    return std::tuple{a.batch, a.ordinal, b.batch, b.ordinal};
}

void sort_by_scene(const State& state, std::span<Ranked> items) {
    std::ranges::sort(items, [&](const Ranked& first, const Ranked& second) {
        if (first.body_pair != second.body_pair) return first.body_pair < second.body_pair;
        return piece_order(state, first.contact) < piece_order(state, second.contact);
    });
}

// Half the tolerance, since the gap may grow by the other half before it is measured again.
bool parted(const State& state, const Measurement& measurement) {
    return measurement.count == 0 ||
           measurement.least_gap() > 0.5F * state.settings.contact_tolerance();
}

void note(const State& state, std::uint32_t id, const Measurement& measurement,
          std::vector<Finding>& findings) {
    findings.push_back({{key_of(state.contacts.nodes(id)), id}, measurement});
}

void measure_watched(State& state, std::span<WatchedContact> watched, ShareScratch& scratch) {
    for (WatchedContact& entry : watched) {
        const ColliderBounds& a = state.bounds[entry.colliders.a];
        const ColliderBounds& b = state.bounds[entry.colliders.b];
        if (!meet(a.padded, b.padded)) {
            scratch.ids.push_back(entry.contact);
        } else if (meet(a.swept, b.swept)) {
            const Measurement measurement = measure(state, entry.colliders);
            if (measurement.count > 0) {
                note(state, entry.contact, measurement, scratch.findings);
                continue;
            }
        }
        if (!std::exchange(entry.apart, true)) note(state, entry.contact, {}, scratch.findings);
    }
}

// Most contacts only need their lanes rewritten, which touches nothing that another thread does.
void measure_outdated(State& state, std::span<const std::uint32_t> ids, ShareScratch& scratch) {
    for (const std::uint32_t id : ids) {
        Contact& contact = state.contacts[id];
        if (!contact.lane.valid()) continue;
        const Measurement measurement = measure(state, contact.colliders);
        const Lane lane = state.lanes[contact.lane];
        contact.warm_start = read_warm_start(lane, contact.lane.kind.point_count);
        const bool news = measurement.count == 0 || measurement.screened ||
                          (contact.reported && parted(state, measurement)) ||
                          lane_kind_for(state, contact, measurement) != contact.lane.kind;
        if (news) {
            note(state, id, measurement, scratch.findings);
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

// Moves the threads' findings to the end of the step's, and returns them in the scene's order.
std::span<const Ranked> gather_findings(State& state) {
    State::Scratch& scratch = state.scratch;
    scratch.ranked.clear();
    for (ShareScratch& share : scratch.shares) {
        for (const Finding& finding : share.findings) {
            scratch.ranked.push_back(finding.rank);
            scratch.ranked.back().finding = static_cast<std::uint32_t>(scratch.findings.size());
            scratch.findings.push_back(finding);
        }
        share.findings.clear();
    }
    sort_by_scene(state, scratch.ranked);
    return scratch.ranked;
}

// Lets the world refuse the contact, and tells it of a parting. Returns whether it is to be solved.
bool screen(State& state, const Ranked& item, StepReport& report) {
    Measurement& measurement = state.scratch.findings[item.finding].measurement;
    Contact& contact = state.contacts[item.contact];
    if (measurement.screened && !accepted(state, contact.colliders, measurement)) measurement = {};
    if (parted(state, measurement)) report_parting(state, item.contact, report);
    if (measurement.count > 0) return true;
    leave_solver(state, item.contact);
    contact.warm_start.count = 0;
    return false;
}

void update_watched(State& state, Crew& crew, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    // Waking a body adds its contacts to the end of the list, so an island joins in at once.
    for (std::size_t done = 0; done < state.watched.size();) {
        const std::span<WatchedContact> waiting = std::span{state.watched}.subspan(done);
        done = state.watched.size();
        crew.split(waiting.size(), least_contacts, [&](Share share) {
            measure_watched(state, share.of(waiting), scratch.shares[share.index]);
        });
        for (const Ranked& item : gather_findings(state)) {
            if (!screen(state, item, report)) continue;
            const IdPair bodies = state.contacts.nodes(item.contact);
            wake_island(state, bodies.a);
            wake_island(state, bodies.b);
            scratch.arrivals.push_back(item);
        }
    }
    for (const Ranked& arrival : scratch.arrivals) stop_watching(state, arrival.contact);
    for (ShareScratch& share : scratch.shares) {
        for (const std::uint32_t id : share.ids) remove_contact(state, id);
        share.ids.clear();
    }
}

void update_outdated(State& state, Crew& crew, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    const std::span<const std::uint32_t> outdated = state.outdated;
    crew.split(outdated.size(), least_contacts, [&](Share share) {
        measure_outdated(state, share.of(outdated), scratch.shares[share.index]);
    });
    state.outdated.clear();

    for (const Ranked& item : gather_findings(state)) {
        if (!screen(state, item, report)) {
            watch(state, item.contact);
            continue;
        }
        const Measurement& measurement = scratch.findings[item.finding].measurement;
        change_lane(state, item.contact,
                    lane_kind_for(state, state.contacts[item.contact], measurement));
        scratch.unwritten.push_back(item);
    }
}

void admit_arrivals(State& state) {
    State::Scratch& scratch = state.scratch;
    for (const Ranked& item : scratch.arrivals) {
        const Measurement& measurement = scratch.findings[item.finding].measurement;
        enter_solver(state, item.contact,
                     lane_kind_for(state, state.contacts[item.contact], measurement));
        scratch.unwritten.push_back(item);
    }
}

void write_lanes(State& state, Crew& crew) {
    State::Scratch& scratch = state.scratch;
    const std::span<const Ranked> unwritten = scratch.unwritten;
    crew.split(unwritten.size(), least_contacts, [&](Share share) {
        for (const Ranked& item : share.of(unwritten)) {
            Contact& contact = state.contacts[item.contact];
            write_lane(state, contact, scratch.findings[item.finding].measurement,
                       state.lanes[contact.lane]);
        }
    });
    scratch.unwritten.clear();
}

}  // namespace

void update_contacts(State& state, Crew& crew, StepReport& report) {
    update_watched(state, crew, report);
    update_outdated(state, crew, report);
    admit_arrivals(state);
    write_lanes(state, crew);

    State::Scratch& scratch = state.scratch;
    scratch.search_of_row.assign(state.rows.size(), 0);
    for (const Ranked& item : scratch.arrivals) {
        brace_for_landing(state, item.contact, scratch.findings[item.finding].measurement);
    }
    scratch.arrivals.clear();
    scratch.findings.clear();
}

void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report) {
    std::vector<Ranked>& ranked = state.scratch.ranked;
    ranked.clear();
    for (const std::uint32_t id : ids) ranked.push_back({key_of(state.contacts.nodes(id)), id});
    sort_by_scene(state, ranked);

    for (const Ranked& item : ranked) {
        Contact& contact = state.contacts[item.contact];
        const Lane lane = state.lanes[contact.lane];
        contact.reported = true;
        lane[reported] = 1;

        const IdPair bodies = state.contacts.nodes(item.contact);
        const Body& a = state.bodies[bodies.a];
        const Body& b = state.bodies[bodies.b];
        const Vec2 velocity_a = velocity_at(velocity_of(state.rows.initial[a.row]), contact.arm_a);
        const Vec2 velocity_b = velocity_at(velocity_of(state.rows.initial[b.row]), contact.arm_b);
        report.changes.push_back({.a = bodies.a,
                                  .b = bodies.b,
                                  .touching = true,
                                  .point = rounded(a.center + contact.arm_a),
                                  .axis = {lane[axis_x], lane[axis_y]},
                                  .relative_velocity = velocity_b - velocity_a});
    }
}

}  // namespace thud::native
